-- Only a receiver's first message can be taken, so that an end never overtakes its raising.
-- A time further off than any pause means that the clock has gone back.
UPDATE unsent SET due = :until
WHERE id = (SELECT min(id) FROM unsent WHERE receiver = :receiver) AND (due <= :now OR due > :horizon)
RETURNING id, title, body, written, tries
