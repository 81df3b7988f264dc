-- Whether the job's folded error is one of the names, or has the digest in which one of them ends.
(SELECT folded = ANY (CAST(:failure_groups AS text[])) OR {{digest}} = ANY (CAST(:group_digests AS text[]))
 FROM (SELECT {{folded}} AS folded OFFSET 0) error)
