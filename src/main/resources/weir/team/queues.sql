-- The queues of one table, the wanted one first if it is there.
SELECT id, row_filter IS NOT DISTINCT FROM :filter AND named_queue IS NOT DISTINCT FROM :named AS wanted
FROM queues WHERE server = ANY (:servers) AND table_name = :table
ORDER BY wanted DESC, added, id
