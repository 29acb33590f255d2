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
