CREATE TABLE best_weeks AS
SELECT DISTINCT ON (variety) variety, week, amount
FROM income
ORDER BY variety, amount DESC;
