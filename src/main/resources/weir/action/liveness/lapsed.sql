-- Those of the jobs whose journalled lease has run out, by the database's clock.
SELECT job FROM unnest(CAST(:jobs AS text[]), CAST(:leases AS timestamptz[])) AS journalled (job, lease)
WHERE lease < now()
