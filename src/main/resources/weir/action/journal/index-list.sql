-- Every action, newest first, and whether it changed anything with one of those hashes.
SELECT id, entry,
       number IN (SELECT action FROM changed
                  WHERE part IN (SELECT part FROM actions) AND hash IN (SELECT value FROM json_each(:hashes))) AS changed_one
FROM actions
ORDER BY began DESC
