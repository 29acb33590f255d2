CREATE VIEW income AS
SELECT week, variety, kilos * per_kilo AS amount
FROM harvest
JOIN prices USING (variety);
