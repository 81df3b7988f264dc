-- The name of the job's group: the one asked for if that ends in this error's digest, or else the folded error.
(SELECT CASE WHEN CAST(:failure_group AS text) LIKE '% [group ' || {{digest}} || ']' THEN :failure_group ELSE folded END
 FROM (SELECT {{folded}} AS folded OFFSET 0) error)
