DELETE FROM {{table}} WHERE start < ?
