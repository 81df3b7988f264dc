SELECT error, {{folded}} AS folded FROM unnest(CAST(:errors AS text[])) AS error
