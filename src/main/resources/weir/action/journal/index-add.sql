-- Replacing an action gives it a new number, which leaves its old rows in "changed" unmatched.
REPLACE INTO actions (id, began, part, entry)
VALUES (:id, :began, CASE WHEN :bulk THEN (SELECT coalesce(max(part), 0) + 1 FROM actions) ELSE 0 END, :entry)
