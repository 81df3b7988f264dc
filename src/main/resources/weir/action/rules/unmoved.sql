-- The jobs that are still as previewed.
{{target}}, {{previewed}}
WHERE {{guard}}
