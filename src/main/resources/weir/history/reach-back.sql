-- How far back a step can go before any state has more than about that many rows in it.
SELECT floor(date_part('epoch', max(enqueued)))::bigint FROM ({{nth_of_each}}) nth
