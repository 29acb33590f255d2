-- PostgreSQL refuses to prepare each, and so do we, but for those marked.
select sum(surname) from person
select avg(born) from person
select max(active) from person
select sum(active) from person
select bool_or(id) from person
select string_agg(id, ',') from person
select string_agg(surname) from person
select id + surname from person
select surname * 2 from person
select born + born from person
select born * 2 from person
select seen + 1 from person
select seen + seen from person
select active + 1 from person
select -surname from person
select height % 2 from person
select id || age from person
select lower(id) from person
select length(born) from person
select substring(id, 1, 2) from person
select round(height, 2) from person
select round(surname) from person
select left(surname, 1.5) from person
select trim(id) from person
select date_trunc('day', id) from person
select extract(year from surname) from person
select to_char(born) from person
select nvl(id, 1) from person
select ifnull(id, 1) from person
select datediff(born, born) from person
select coalesce(id, surname) from person
select coalesce(born, 0) from person
select coalesce(id, 'none') from person
select nullif(id, 'x') from person
select greatest(id, born) from person
select case when id then 1 end from person
select case when active then id else surname end from person
select case when active then born else 0 end from person
select case id when 'a' then 1 end from person
select born::int from person
select active::date from person
select seen::boolean from person
select 'x'::int from person
select '2023-02-30'::date from person
select '1.5'::int from person
select '99999999999'::int from person
select 'maybe'::boolean from person
select 'x'::uuid from person
select '{a'::jsonb from person
select interval 'soon' from person
select interval '1 dya' from person
select id::strng from person
select surnme from person
select p.id from person
select id, count(*) from person
select sum(sum(id)) from person
select row_number() from person
select lower(surname) over () from person
select lag(id, 1, born) over () from person
select array[id, surname] from person
select id[1] from person
select surname -> 'a' from person
select not id from person
select count(id, age) from person
select ntile('x') over () from person
select percentile_cont(0.5) from person
select 1 as a, a + 1 from person
select "ID" from person
select unnest(id) from person
select generate_series(surname, 2) from person
select id is true from person
select id from person where id = 'abc'
select id from person where surname = 1
select id from person where born = 5
select id from person where born > 'last week'
select id from person where active = 1
select id from person where id
select id from person where surname
select id from person where id like '1%'
select id from person where id in (1, 'x')
select id from person where surname in (1, 2)
select id from person where id between 'a' and 'b'
select id from person where id in (select note from orders)
select id from person where id = (select id, qty from orders)
select id from person where id = any (surname)
select id from person where count(*) > 1
select id from person where row_number() over () = 1
select id from person where surname ~ 1
select id from person where active and id
select id from person where (id, surname) = (1, 2)
select id from person where (id, age) = (1, 2, 3)
select id from person where generate_series(1, 2) = id
select id from person where code = 1
select 1 from person p join orders o on o.note = p.id
select id from person, orders
select * from person join orders using (surname)
select * from person p join (select note as id from orders) o using (id)
select * from persons
select * from person p, orders p
select id from person union select note from orders
select id, age from person union select id from orders
select surname from person group by age
select o.note from person p join orders o on o.person_id = p.id group by p.id
select surname from person group by rollup (id)
select age, count(*) as n from person group by age having n > 1
select id as x from person where x = 1
select id from person order by 2
select distinct age from person order by id
select distinct on (age) id from person order by id
select id from person limit 'x'
select raw = raw from doc
select body ->> 'a' = 1 from doc
select body -> 'a' = 'x' from doc
select body + 1 from doc
select ref = 1 from doc
select id from doc where body
select tags = 'a' from doc
select nums @> tags from doc
select 1 = any (tags) from doc
select span > 1 from doc
select jsonb_array_length(raw) from doc
select d.id from doc d join person p on p.surname = d.ref
select k from doc, jsonb_each(body)
select * from person join orders
select count(*) from person for update
select * from person p for update of q -- missed
insert into person (id, surname) values (1)
insert into person (id, surnme) values (1, 'x')
insert into person (id, surname) values ('x', 'x')
insert into person (id, surname, born) values (1, 'x', 5)
insert into orders (id) select surname from person
insert into orders (id) values (1) returning totl
insert into orders (id) values (1) on conflict (idd) do nothing
insert into orders (id) values (1) on conflict (id) do update set qty = excluded.qy
insert into orders (id) values (1) on conflict (id) do update set qty = qty + 1
insert into orders (id) values (1) on conflict do update set qty = 1
update person set age = surname
update person set age = 'old'
update person set agee = 1
update person set age = 1, age = 2
update person set age = max(age)
update doc set body = id
update orders set qty = 1 from person where id = 1
update orders set (qty, note) = (1, 'x', 2)
update orders set qty = 1 returning count(*)
delete from orders using person p where p.idd = person_id
delete from orders returning nte
with gone as (delete from orders) select * from gone -- missed
select id from doc where true and body -> 'a'
select case when span then 1 end from doc
select count(*) filter (where body) from doc
select distinct raw from doc
select raw from doc group by raw
select id from doc order by raw
select raw from doc union select raw from doc
select count(distinct id) over () from orders
select distinct surname from person for share
select year(born) from person
select rand()
select listagg(surname, ',') from person
select try_cast(surname as int) from person
select lag(age) ignore nulls over (order by id) from person
update orders o set o.qty = 1
update orders set qty[1] = 1
select * from orders where (id, qty) = (select 1, 2, 3)
insert into person (id, surname, born) select 1, 'a', d from (select '2020-01-01' d) t
with t as (values ('1'), ('2')) select id from person union select * from t
select r.f1 from (select row(1, 2) as r) t
select id from person order by 'id' desc
select count(*) from person group by 'age'
select 'new' union select id from person
select code from person union select id from person
insert into doc (id, body) select id, 'no json' from person
insert into person (id, surname, born) select id, 'a', '2023-02-30' from orders
update person set age = code
select string_agg(distinct note, ',' order by id) from orders
select id from doc where id = any ('{1,b}')
select id from doc where addr = 'home' or during = 'today'
select 'x' + 1
