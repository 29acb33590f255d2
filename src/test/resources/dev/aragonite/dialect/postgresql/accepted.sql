-- PostgreSQL prepares each. If we run it, the rows are the same.
select body -> 'a' ->> 'b', body #> '{a,b}', body #>> array['a'], body @> '{"a": 1}', body || '{"b": 2}', body - 'a', raw -> 0, body['a'] from doc
select (body ->> 'n')::int + 1, (body -> 'n')::numeric, raw::jsonb = body, jsonb_typeof(body), jsonb_array_length(body -> 'x') from doc
select jsonb_build_object('a', id, 'b', tags), json_build_array(), to_jsonb(id), jsonb_set(body, '{a}', '1'), jsonb_path_query_first(body, '$.a'), jsonb_exists(body, 'a') from doc
select jsonb_agg(body order by id), json_agg(raw), jsonb_object_agg(id, body), coalesce(json_agg(id) filter (where id > 1), '[]') from doc
select coalesce(body, '{}') -> 'a', case when id > 1 then body else '[]'::jsonb end ->> 0, nullif(body, 'null') from doc
select key, value ->> 'a' from doc, jsonb_each(body)
select e ->> 'a', e.value from doc d, jsonb_array_elements(d.body) e
select e.v, e.n from doc d left join lateral jsonb_array_elements_text(d.body) with ordinality as e(v, n) on true
select jsonb_array_elements(body) ->> 'a', jsonb_object_keys(body) from doc
select r.a, r.b from doc, jsonb_to_recordset(body) as r(a int, b text)
select r.a from doc, jsonb_to_record(body) r(a int)
select row_to_json(p), to_jsonb(p.*), count(p) over () from person p
select json_agg(t) from (select id, surname from person) t
select (jsonb_each(body)).key from doc
select tags && array['a'], tags @> '{a}', 'a' = any (tags), tags || 'x'::text, nums || 1, nums || nums, nums[1], nums[1:2], tags[:2], array_length(nums, 1), array_to_string(tags, ','), array_position(nums, 1) from doc
select '{}'::text[], array[]::int[], '{1,2}'::int[], array[[1, 2], [3, 4]], string_to_array('a,b', ','), array_remove(array_agg(id), null) from doc
select id from doc where id = any ('{1,2}') and 'a' like any (tags) and 'b' ilike all (array['%b']) and 'c' ~ any (tags)
select unnest(tags), unnest(nums) from doc
select a, b from doc, unnest(tags, nums) as u(a, b)
select now(), current_timestamp, current_date, localtimestamp, current_time, current_user, session_user, current_schema, clock_timestamp(), current_timestamp(0)
select stamp > now() - interval '1 day', stamp + span, stamp - stamp, age(stamp), span * 2, span > '1 hour', -span, justify_hours(span), stamp at time zone 'UTC', stamp::date, extract(hour from span), extract(isodow from stamp) from doc
select interval '1 year 2 days', interval '1 mon', '3 days ago'::interval, interval '1:30', make_interval(days => 3), (id || ' days')::interval, interval 'P1D' from person
select to_char(seen, 'YYYY'), to_char(pay, '999'), to_date('1', 'J'), to_timestamp(1), age(born), date_bin('15 minutes', seen, timestamp '2001-01-01'), make_timestamp(1, 1, 1, 1, 1, 1), seen - born, born + time '10:00' from person
select timestamptz '2020-01-01 00:00+02', 'infinity'::timestamp, 'today'::date, timestamp '2020-01-01 00:00:00.123456', date 'Jan 8 1999', timestamp with time zone '2020-01-01'
select d::date from generate_series('2024-01-01'::date, '2024-01-03', '1 day') d
select generate_series(min(placed), max(placed), interval '1 day') from orders
select (born, born + 1) overlaps (seen, interval '1 day') from person
select sum(span), avg(span), max(span), min(stamp), sum(amount), avg(amount), max(tags) from doc
select surname ~ '^a', surname !~* 'b', regexp_replace(surname, 'a', 'b', 'g'), (regexp_match(surname, '(a)'))[1], substring(surname from '[a-z]+'), surname similar to 'a%', regexp_split_to_array(surname, ',') from person
select regexp_split_to_table(surname, 'e'), id from person
select m[1] from person, regexp_matches(surname, '(e)', 'g') m
select format('%s', id), md5(surname), initcap(surname), translate(surname, 'a', 'b'), encode(sha256(surname::bytea), 'hex'), overlay(surname placing 'x' from 1), quote_ident(surname), chr(65), surname collate "C" from person
select words @@ to_tsquery('english', 'a'), ts_rank(words, plainto_tsquery('a')), to_tsvector('simple', 'a') || words, setweight(words, 'A'), words @@ 'a', ts_headline('a', websearch_to_tsquery('a')) from doc
select addr << '10.0.0.0/8', host(addr), during @> stamp, during && tstzrange(now(), null, '[)'), lower(during) < now(), upper(during) - lower(during), int4range(1, 2) @> 1 from doc
select ref = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', ref::text, gen_random_uuid(), length(bytes), bytes || '\x00', clock + '1 hour', clock < '10:00' from doc
select percentile_cont(0.5) within group (order by total), percentile_disc(array[0.5]) within group (order by placed), mode() within group (order by note), stddev(total), corr(qty, total), variance(qty) from orders
select id & 1, id | 2, id # 3, id << 1, ~id, |/ 4.0, @ id, div(id, 2), log(id), log(2, pay * pay), exp(pay / 1000), width_bucket(id, 0, 10, 5), random() < 2, mod(visits, 2), sign(pay), b'101' from person
select 'person'::regclass, pg_typeof(id), nextval('person') from person where false
select sum(qty) over (order by placed range between interval '1 day' preceding and current row), count(*) over (order by placed range '2 days' preceding), sum(qty) over (order by id groups 1 preceding exclude current row) from orders
select person_id, note, grouping(person_id, note), sum(qty) from orders group by rollup (person_id, note)
select * from person where id = $1 and surname = $2 and born > $3 limit $4 offset $5
select * from person where ($1::text is null or surname like '%' || $1 || '%') and id = any ($2::int[]) and id = any ($3)
select $1::int + 1, $2, coalesce($3, nick), lower($4), seen + $5::interval from person
select * from doc where body @> $1 and ref = $2 and stamp > $3 and tags && $4 and span < $5
select id from person where id = $1 or age = $1 order by case when $2::boolean then id end limit $3::int
select id from person order by id limit (select count(*) from orders)
select id from person order by id limit 1 + 1 offset '1'
select id from orders order by qty fetch first 1 rows with ties
select id from person order by id using >
select * from person where id = 1 for update
select * from person p join orders o on o.person_id = p.id order by o.id limit 1 for no key update of p skip locked
select * from (select id from person for share nowait) s
select from person
select body from doc union select '{}'
select id, null from person union all select 1, born from person
select * from person tablesample bernoulli (100)
select * from now() as t(n) where false
select (p).surname, (p.*).id from person p
select ctid, xmin, tableoid from person where false
insert into person (id, surname) values (9, 'x') returning id, surname as name, *
insert into person (id, surname, born) values ($1, $2, $3), (10, 'y', '2020-01-01') on conflict do nothing
insert into person as p (id, surname) values (1, 'x') on conflict (id) do update set surname = excluded.surname || p.surname, age = default where p.active returning p.id
insert into orders select id, id, pay from person on conflict on constraint orders_pkey do update set (total, qty) = (excluded.total, 1)
insert into doc (id, body, tags, span, stamp, ref) values (1, '{}', '{a}', '1 day', now(), gen_random_uuid())
insert into orders default values
update person set age = age + 1, nick = default, seen = now() where id = $1 returning *
update orders o set note = p.surname from person p where p.id = o.person_id returning o.id, p.surname
update orders set (qty, note) = (select age, surname from person where id = person_id)
update orders set (qty, note) = (1, 'x'), total = 2
update doc set body = body || '{"a": 1}', tags = array_append(tags, 'x'), nums[1] = 2, amount = 1
update only person set pay = pay * 1.1
delete from orders using person p where p.id = person_id and not p.active returning orders.*
delete from orders o where not exists (select 1 from person p where p.id = o.person_id) returning id
with old as (select id from person where not active) delete from orders where person_id in (select id from old)
with s as (select 5 as id) update person set age = 1 from s where s.id = person.id
with s as (select 5 as id) insert into orders (id) select id from s
with gone as (delete from orders where qty = 0 returning *) insert into orders select * from gone returning id
with a as (insert into person (id, surname) values (7, 'x') returning id), b as (update orders set qty = 1) select id from a
merge into orders o using person p on p.id = o.id when matched and p.active then update set qty = 1 when matched then delete when not matched then insert (id) values (p.id)
select c.relname, n.nspname, pg_catalog.format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid) from pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace join pg_attribute a on a.attrelid = c.oid left join pg_attrdef d on d.adrelid = c.oid where c.relkind in ('r', 'p') and c.oid = 'person'::regclass and n.nspname = any (current_schemas(false))
select a.attname from pg_index i, generate_subscripts(i.indkey, 1) s join pg_attribute a on true where a.attnum = i.indkey[s] and a.attnum = any (i.indkey)
select table_name, columns.column_name from information_schema.columns where table_schema = current_schema() and ordinal_position > 1
select id, (jsonb_each(body)).* from doc
select (p).* from person p
select count(p.*), count(distinct (id, age)), count(distinct p) from person p
select array_agg(p order by id), array_agg(row(id, age)), json_agg(json_build_object('a', id) order by id) from person p
select row_to_json(row(id, age)), to_json('a'::text), json_build_object('a', (select json_agg(o.*) from orders o where o.person_id = p.id)) from person p
select concat_ws(',', variadic tags), format('%s', variadic array[1]), jsonb_extract_path(body, 'a', 'b') from doc
select * from rows from (generate_series(1, 2), unnest(array['a'])) with ordinality as r(a, b, n)
select * from unnest($1::int[], $2::text[]) as u(a, b)
select unnest($1::int[]), unnest($2::text[])
select * from jsonb_each_text('{"a": 1}') with ordinality
select * from generate_series(1, (select max(id) from person)) g
select h, array(select * from generate_series(-1, cast(ceil(pay) as int))) from person cross join unnest(array[1, 2]) as _t(h)
select generate_series(0, ceil(extract(epoch from seen - born) / 60.0 / 60.0)::integer) as hr from person where false
select unnest(string_to_array(unnest(tags), ',')), trim(unnest(tags)) from doc
select distinct unnest(tags) as tag from doc order by tag
select unnest(tags) as tag, count(*) from doc group by tag
select unnest(tags), count(*) from doc group by 1 order by 2 desc
select unnest(array_agg(id)) from person
select round(cast(height as decimal(38, 9)), 2), round(avg(height) over ()::numeric, 2), cast(pay as double precision) / nullif(age, 0), 1e3 * pay, 0.5 * height, power(pay, 2), sqrt(abs(pay)), pay ^ 2 from person
select cast(null as timestamp), null::text[], null + 1, null || 'a', coalesce(null, null), lower(null), case when active then null end from person
select seen - cast(id || ' hour' as interval), seen + (id * interval '1' day), cast(born as timestamp) + interval '6' hour, date_trunc('day', born), seen between born and born + interval '1 year', born = seen from person
select date_part('day', seen - born), extract(day from seen - born), extract('year' from age(seen, born)), date_part('epoch', age(seen)), (seen - born) / 2, to_char(seen - born, 'HH') from person
select case when id > 1 then interval '1 day' else interval '1 month' end, coalesce(span, '0'), span + interval '1 day', greatest(span, '1 hour'), stamp - '1 day'::interval * 2 from doc
select current_date - 1, current_date - interval '1 day', now()::date - born, now() - seen, seen < now(), coalesce(seen, now()), date_trunc('month', current_date), extract(year from now()) - 1, now() at time zone 'utc' - seen from person
select substring(surname, '(a)'), substring(surname for 2), position('a' in lower(surname)), surname like 'a!%' escape '!', trim(both from surname), trim(trailing from surname, 'x') from person
select bool_and(active) filter (where id > 1), max(surname) over (), string_agg(distinct nick, ', ' order by nick), every(active), array_agg(distinct age) from person group by surname
select string_agg(note, ',') over (order by id), array_agg(id) over (partition by person_id), sum(total) over (rows between 1 preceding and 1 following), count(*) filter (where qty > 1) over () from orders
select rank() over (), row_number() over (), lag(id) over (), first_value(id) over (), ntile(2) over (), dense_rank() over (order by id rows unbounded preceding), lead(note, 1, '') over (order by id rows 1 preceding) from orders
select lag(body) over (order by id) -> 'a', first_value(stamp) over (order by id), lag(span, 1, '1 day') over (order by id) from doc
select body ->> 'a', count(*) from doc group by body ->> 'a' order by body ->> 'a'
select date_trunc('day', stamp)::date as day, count(*) from doc group by 1 order by day
select id = any (select person_id from orders), id in (values (1), (2)), (id, age) in (select id, qty from orders), id = any (array(select qty from orders)), id <> all (select qty from orders) from person
select '1' in (select id from person), 'a' = any (select surname from person), ref in (select ref from doc), stamp in (select seen from person) from doc
select id = any ((select nums from doc limit 1)::int[]), (select 1) + 1, ((select 1)) from person
select (id, surname) > (1, 'a'), row(id, age) is null, (id, age) is distinct from (1, 2) from person
select 1 where not 'f'
select * from person p natural left join (select 1 as id) x full join orders using (id)
select x.surname from (person p join orders o on o.person_id = p.id) as x
select * from person p(a, b) where a = 1
select 1 as one, 2 two, 3 as from, 4 as "x y", 5 value, 6 type, 7 key
select user, "surname" as position, id as time, id as timestamp, id as date, id as row, id as values, id as interval from person
select time, date, value, type, name, text, position, year, rows, range, key, language, role, comment, interval, timestamp from (select 1 as time, 1 as date, 1 as value, 1 as type, 1 as name, 1 as text, 1 as position, 1 as year, 1 as rows, 1 as range, 1 as key, 1 as language, 1 as role, 1 as comment, 1 as interval, 1 as timestamp) t
select t.order, t.group, t.user from (select 1 as order, 2 as group, 3 as user) t
select int4(1.5), float8(id), bool(id), timestamptz(born), text(id), uuid('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'), int8('1') from person
select '1'::numeric(5, 2), '1'::character varying(3), 'a'::bpchar, 'a'::"char", 1::float(10), '1:00'::time(0) without time zone, '1'::interval day, '1'::bit(1), '1'::money, 1::oid, '{1}'::int array, '{a}'::character varying[]
select surname::text = any (array['a'::character varying, 'b']::text[]), (surname)::text ~~* 'a%'::text, code = 'a'::bpchar, pay > (0)::numeric from person
with recursive t(id, path, depth) as (select id, array[id], 1 from person union all select o.id, path || o.id, depth + 1 from orders o join t on o.person_id = t.id where not o.id = any (path)) select * from t
with recursive t as (select id, surname as path from person union select id + 1, path || '/' from t where id < 3) select * from t
with recursive t(d) as (select date '2020-01-01' union all select d + 1 from t where d < '2020-01-03') select * from t
with orders as (select * from orders where qty > 1) select * from orders
(select id from person order by id limit 1) union all (select id from orders order by id desc limit 1) order by 1
select null as a, 'x' as b union all select 1, 'yy' union all select null, null
select null as a union all select now()::date
select 'a ' as x union select surname from person
select x || '|' from (select 'a ' as x) t
select x || '|' from (values ('a '), ('b ')) t(x)
values (1, 'a'), (2, null) order by 1 desc
select id from person group by id, 'x'::text having true order by count(*)
select count(*) from person order by count
select age as id from person order by id + 0
select surname from person p order by p.id, lower(surname) desc nulls last
select xmlelement(name a, xmlattributes(id as b), surname), xmlforest(id), xmlconcat('<a/>'), xpath('/a', '<a/>'), xmlparse(content 'a'), xmlserialize(content '<a/>' as text) from person
select normalize(surname), num_nonnulls(id, age), starts_with(surname, 'A') from person
select * from person where $1::int is null or id = $1
select * from person where id = $1 or $1 is null
select * from person where surname ilike $1 and age in ($2, $3) and born between $4 and $5 and $6 and pay > $7 * 2
select case when $1 then surname else $2 end, nullif($3, ''), concat($4::text, 'a'), cardinality($5::int[]), $6::jsonb -> 'a', $7::text[] && array['a'] from person
select id from person order by id limit $1 offset ($2 - 1) * $1
insert into person (id, surname, age) select unnest($1::int[]), unnest($2::text[]), $3
insert into person (id, surname, born, active) select id, note, '2020-01-01', 't' from orders
insert into doc (id, body, tags, stamp, amount, nums) values ($1, $2, $3, $4, $5, array[1, 2]), (2, null, array[]::text[], current_date, 1.5, '{}')
insert into person (id, surname) values (1, null)
insert into person (id) values (1)
insert into person (id, surname, nick) values (1, 5, 6)
insert into orders (id, note) overriding system value values (1, 'a') on conflict (id) where id > 0 do update set note = coalesce($1, orders.note) returning xmax = 0 as inserted
update person set nick = coalesce($1, nick), age = case when $2::bool then $3 else age end, seen = current_timestamp, born = now() where id = any ($4::bigint[])
update orders set qty = v.qty from (values (1, 2)) as v(id, qty) where orders.id = v.id
update orders set qty = 1 where id = (select id from orders order by id for update skip locked limit 1) returning *
update orders set qty = s.n from person p join (select 1 as n) s on true, doc where p.id = person_id
delete from orders a using orders b where a.ctid < b.ctid and a.id = b.id
delete from orders where id in (select id from orders limit 10)
with s as (select 1 as id) merge into orders o using s on s.id = o.id when matched then update set qty = 1 when not matched then insert (id) values (s.id)
select coalesce(pay, 0)::text from person
select span + $1, stamp - $2, array_cat(tags, array['a']) from doc
select p.surname from unnest(array(select x from person x)) p
select id desc, surname table, 1 end from person *
select * from orders where (id, qty) = (select 1, 1) or (id, qty) < (select id, age from person limit 1)
select surname is nfc normalized, normalize(surname, nfd), substring(surname similar '%#"b#"%' escape '#') from person
select rank(3) within group (order by age), cume_dist(3) within group (order by age) from person
with recursive t(n) as (select 1 union all select n + 1 from t where n < 3) search depth first by n set o cycle n set seen using path select n from t where not seen order by o
select surname ilike all ('{a%,%b}'), surname like any ($1), obj_description(1) from person
with orders as (select 1 as x) insert into orders (id) select x from orders returning qty
with orders as (select 1 as x) update orders o set qty = x from orders where x = id returning o.note
update doc set nums[1:2] = array[1, 2], body['a'] = '1', body['b'] = '2'
insert into doc (id, body) values (1, json_build_object()), (2, '[]')
select 1e-30 / 3 * 1e30
select 1e-30::float8::numeric * 1e30
select (surname || '')::text, ('0.000000000000000000000001' || left(surname, 0))::numeric * 1e24 from person
select 7 / 2, -7 / 2, -7 % 3, 7.5 % 2, 2 ^ 10, round(2.5), round(-2.5), round(2.5::float8), 2.5::int, 2.5::float8::int, round(1234, -2)
select avg(qty), avg(total), sum(total) / count(*), stddev(qty::float8), max(placed) - interval '1 day' from orders
select born + interval '1 month', born - date '1980-01-01', extract(epoch from born), extract(week from born), date_trunc('week', seen) from person
select date '2024-03-31' - interval '1 month', timestamp '2024-01-01' + 1.5 * interval '1 hour', seen::date, seen::time, seen::timestamp(0) from person
select code::text, code || '|', length(code), code = 'x', code like 'x', concat(code, '|'), upper(code), code::varchar(1), nick::char(5) = 'ab' from person
select greatest(age, null), least(pay, 1), nullif(age, 34), coalesce(nick, surname), active::int, active::text, active || 'a' from person
select id, sum(qty) over (order by person_id), lag(qty, 1, -1) over (order by id), ntile(3) over (order by id), percent_rank() over (order by qty) from orders
select string_agg(note, ',' order by id desc), array_agg(qty order by qty desc nulls last), count(distinct person_id), bool_and(qty > 1) from orders
select 1 not in (select qty from orders), 9 not in (select qty from orders), 9 > all (select qty from orders), 9 = any (array[1, null]), (1, null) = (2, 1)
select split_part('a,b', ',', -1), substring('hello' from -1 for 3), lpad('abc', 2), left('abc', -1), trim('xax', 'x'), position('' in 'a'), 'a%' like 'a\%'
select weight + 1, weight::numeric, weight::float8, weight * height, height::numeric(3, 1), visits * 1.5, pay::text, (pay * 2)::text, (pay + 1.234)::text from person
select array[1, 2] < array[1, 3], array[1, null] = array[1, null], (array[1, 2])[3], cardinality(array[null]), array[1.5, 2]
select seen - timestamp '2024-01-01' > interval '1 day', interval '1 month' = interval '30 days', interval '1 year' > interval '11 months' from person
select n, sum(n) over (order by n rows between 1 following and 2 following) from generate_series(5, 1, -2) n
select overlay(surname placing 'x' from 2), octet_length(surname), initcap(surname), surname similar to '(A|b)%' from person
select coalesce(code, 'none') from person
select case when active then code else 'x' end like 'x' from person
select * from (values ($1, 1), ($2, 2)) v
insert into person (id, surname, born) select distinct on (id) id, 'a', '2020-01-01' from orders
select coalesce(code, surname), nullif(code, '') from person
select (select count(*) from orders where id = note.id) from person note
select note, tags from (select note collate "C", tags[1:2] from orders, doc) t
select 'a', count(*) from person group by 1 order by 1
select id from doc where id = any ('{1, NULL}') or addr = '::1' or during = 'empty' or nums = '{}'
select tags[1:count(*) over ()], tags[$1:$2], tags[$3] from doc
select id from doc order by unnest(tags)
