DROP TABLE IF EXISTS harvest;

CREATE TABLE harvest AS
SELECT t.variety, date_trunc('week', p.picked)::date AS week, sum(p.kilos) AS kilos
FROM pickings p
JOIN trees t ON t.id = p.tree_id
WHERE p.grade = 'table'
GROUP BY 1, 2;
