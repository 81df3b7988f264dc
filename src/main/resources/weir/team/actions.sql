-- Of an action's rows, the latest by the role that wrote the first, so that nobody can rewrite another's action.
SELECT data
FROM (SELECT DISTINCT ON (action_id) action_id, data
      FROM (SELECT id, action_id, data, min(id) OVER (PARTITION BY action_id, role) AS first
            FROM actions
            WHERE queue = ANY (:queues) AND action_id IN (
                SELECT DISTINCT action_id FROM actions
                WHERE queue = ANY (:queues) AND (strpos(words, CAST(:text AS text)) > 0 OR keys && :keys)
                ORDER BY action_id DESC LIMIT :limit)) found
      ORDER BY action_id, first, id DESC) latest
