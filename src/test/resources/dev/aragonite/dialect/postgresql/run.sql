-- Each gives PostgreSQL's labels and rows.
select 1, 'a', 1 + 1, true, null, 1::int, '2'::bigint, 'x'::text, 1.5::numeric, date '2020-01-02', 2::float8
select id, surname::text, (select max(id) from orders), case when active then 1 end, coalesce(nick, 'none'), exists (select 1) from person
select 7 / 2, -7 / 2, 7 % 3, -7 % 3, 7.0 / 2, 1 / 3.0, 2 ^ 3, 10 - '3', 2.5::int, 3.5::float8::int, 2.5::float8::int, (-2.5)::int
select pay * 2, pay / 3, pay + age, height / 2, weight * 2, visits + id, pay::int, height::int, -pay, abs(pay), pay % 2 from person
select round(pay), round(pay, 1), trunc(pay, 1), ceil(pay), floor(pay), round(height), floor(height), round(id), sqrt(id), power(id, 2), ln(id) from person
select sum(id), sum(visits), sum(pay), avg(id), avg(pay), avg(height), min(born), max(surname), count(*), count(nick), bool_or(active), bool_and(active) from person
select person_id, avg(qty), string_agg(note, ',' order by id desc), array_agg(qty order by id), count(distinct note), sum(total) filter (where qty > 1) from orders group by 1
select id from person order by born
select id from person order by born desc
select id, nick from person order by nick nulls first, 1
select surname || '-' || id, concat(surname, nick, id, active), concat_ws('/', nick, code, born), code || '|', length(code), upper(code), nick || pay from person
select substring(surname from 2 for 2), substr(surname, 0, 3), left(surname, -1), right(surname, 2), position('e' in surname), strpos(surname, 'z'), replace(surname, 'e', 'EE') from person
select trim(nick), trim(leading 'A' from surname), btrim(surname, 'Alx'), rtrim(nick), lpad(surname, 5, '*'), rpad(surname, 7, 'ab'), split_part(surname, '_', 2), reverse(surname), repeat(code, 2) from person
select id from person where surname like 'Cole\_%' or surname ilike 'B%'
select id from person where surname ~~ 'A%' or surname not ilike '%e%'
select id, code = 'x', code = 'x  ', nick = 'ab', nick = 'ab ', 'a' = 'a ' from person
select id from person where id = '1' or born > '1999-1-1' or active = 'no'
select id from person where id in ('1', 3) and pay between '1' and 2000.5
select id from person where (id, surname) = (1, 'Abel') or (id, born) in ((2, '2000-12-01'))
select born + 1, born - 30, born - date '1990-01-01', born + interval '1 month', seen - interval '1 day 2 hours', seen + '90 minutes', seen + id * interval '1 hour', seen - '1 year'::interval from person
select extract(year from born), extract(dow from born), extract(epoch from seen), extract(second from seen), date_part('month', seen), date_trunc('month', seen), date_trunc('week', seen), seen::date, date(seen) from person
select extract(epoch from placed - timestamp '2024-01-01') / 3600, placed - timestamp '2024-01-01' > interval '1' day from orders
select born::text, seen::text, height::text, weight::text, pay::text, active::text, active::int, id::boolean, surname::varchar(2), 1e20::float8::text from person
select nick::int + 1 from person where id = 3
select greatest(id, age, null), least(pay, 5), nullif(id, 2), nullif(surname, 'Abel'), coalesce(pay, 0), coalesce(born, '2001-01-01') from person
select id, row_number() over (order by total), rank() over (partition by person_id order by qty desc), lag(total) over w, lead(qty, 1, 0) over w, sum(qty) over w, avg(qty) over w from orders window w as (order by id)
select id = any (array[1, 2]), id <> all (array[1, null]), (array[10, 20])[id], cardinality(array[id, 2]) from person
select * from (values (1, 'a'), (2, 'bcd')) v
select 1 as a union all select 2.5 union all select null
select $$a'b$$, E'a\tb', 'a' || 'b', $x$ $$ $x$
select id as order, surname as "Select", age as year, nick name from person p where p.id < 3
select pg_catalog.lower(surname), pg_catalog.count(*) from person group by 1
select generate_series(1, 3)
select * from generate_series(1, 5, 2)
select g, g.g from generate_series(1, 2) g
select n from generate_series(3, 1, -1) as s(n)
select unnest(array['a', 'b'])
select x, i from unnest(array[5, 6]) with ordinality as u(x, i)
select * from unnest(array[5, 6]) with ordinality
select id, g from person, generate_series(1, id) g
select id, u from person cross join lateral unnest(array[id, age]) u
select id, generate_series(1, id) * 2 from person
select distinct on (person_id) person_id, total from orders order by person_id, total desc
select distinct on (1) person_id as who, id from orders order by who, placed desc limit 2
select distinct on (qty > 1) id, note from orders order by qty > 1, id
select distinct on (person_id) person_id, sum(total) from orders group by person_id, qty order by person_id, sum(total)
select p.id, p.surname, count(o.id) from person p left join orders o on o.person_id = p.id group by p.id order by p.surname
select p.*, sum(o.qty) from person p join orders o on o.person_id = p.id group by p.id having p.age > 1
select id from person order by id limit all offset 1
select id from person order by id limit null
select id from person order by id offset 1 rows fetch first 1 row only
select id from only person where id = 1
with recursive n(i) as (select 1 union all select i + 1 from n where i < 3) select * from n
with a as materialized (select id from person) select count(*) from a
select id % 2 as parity, count(*) from person group by parity order by parity
select id + 1 as id, count(*) from person group by id
select count(*) from person where active is not true and nick is distinct from 'x' and born notnull
table person
select array(select id from person order by id)
select p.id, o.n from person p left join lateral (select count(*) as n from orders where person_id = p.id) o on true
select * from person join orders using (id)
select exists (select from person where id = 1)
select ntile(2) over (order by id), rank() over (), percent_rank() over (), dense_rank() over (order by qty rows 1 preceding) from orders
select case when active then 'a ' else 'b ' end || '|' from person
select unnest(array[id, 1]) + 1 as n, count(*) from person group by n having count(*) > 0
select -id as id from person order by id + 0
with recursive t(n, m) as (select 1.0, 0.5 union all select n * 1.5, m + 1.5 from t where n < 5) select * from t
select * from lower('A') as l, abs(-1)
select coalesce(pay, 0), case when active then 1.5 else pay end from person union select 1, 2
select 1e3 / 7, (0.1 + 0.2e0)::text, 5. / 2, 'NaN'::float8::text, '-inf'::real::text, row(1, null) is null, (id, age) is not null from person
select cardinality(array[]::int[]), 1 = any (array[]::int[]), localtimestamp(0) > timestamp '2020-01-01'
select coalesce(code::text, surname), coalesce(x, 'none'), coalesce(null, code) from person, (select 'ab' x union select null) t
select * from (select '2020-01-01' d union select born from person) t
select coalesce((select 'ab' from orders where id = 9), 'none')
select (array[10, 20, 30])[row_number() over (order by id)], (array[10, 20, 30])[1.5], (array[10, 20, 30])[floor(height)] from person
select distinct unnest(array[2, 1, 2]) as x from person order by unnest(array[2, 1, 2]) desc
