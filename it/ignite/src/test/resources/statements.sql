-- One statement a line. Each gives the same labels and rows with either planner.
create table crew (id int primary key, name varchar(20) not null, ship int, pay decimal(9, 2) default 10, hired date)
create table ships (ship int, port varchar, title varchar, primary key (ship, port))
create index crew_ship on crew (ship)
insert into crew values (1, 'Ana', 10, 100.5, date '2020-01-02'), (2, 'Bo', 10, 200, date '2021-03-04'), (3, 'Cy', 20, null, null)
insert into crew (id, name) values (4, 'Di')
insert into crew values (5, 'Ed', null, default, null)
insert into ships values (10, 'Oslo', 'Gull'), (20, 'Riga', 'Tern'), (30, 'Oslo', 'Auk')
insert into crew (id, name) select id + 100, name || '2' from crew where id < 3

-- System columns
select * from crew
select _key, name from crew
select * from crew natural join ships
select * from crew full join ships using (ship)
select c.*, 1, s.* from crew c left join ships s on c.ship = s.ship

-- Labels
select id + 1, upper(name), 'x', -id, id > 1, cast(id as varchar), (select 1), id as k from crew
select ship, count(*), count(*), sum(pay), avg(pay), count(distinct name) from crew group by ship
select * from (select id + 1, max(pay) from crew group by id)
select id + 1 from crew union select 7
with w as (select id from crew) select id * 2 from w

-- Ignite's own functions, hints and views
select length(name), typeof(id), id::varchar, query_engine() from crew
select nvl(ship, 0) as n, decode(ship, 10, 'a', 'b') as d, timestampdiff(day, hired, date '2022-01-01') from crew
select * from table(system_range(1, 3))
select /*+ merge_join */ name, title from crew c join ships s on c.ship = s.ship
select name from crew /*+ force_index(crew_ship) */ where ship = 10
select table_name from sys.tables where table_name in ('CREW', 'SHIPS')
create view seniors as select id, name, pay * 2 as twice from crew where pay > 50
select s.*, ship from seniors s join crew using (id)
drop view seniors

-- Subqueries and grouping
select name from crew c where exists (select 1 from ships s where s.ship = c.ship)
select name from crew where ship not in (select ship from ships where port = 'Oslo')
select name, (select title from ships s where s.ship = c.ship) from crew c
select ship, sum(pay) from crew group by rollup (ship)
select name from crew order by pay desc, id limit 3

-- Changes
update crew set pay = pay + 1, name = upper(name) where ship = 10
select * from crew
delete from crew where id > 100
delete from crew c where not exists (select 1 from ships s where s.ship = c.ship)
select * from crew
merge into crew c using ships s on c.id = s.ship / 10 + 1 when not matched then insert (id, name) values (s.ship / 10 + 1, s.title)
select * from crew
merge into crew c using ships s on c.id = s.ship / 10 + 2 when matched then update set ship = 0 when not matched then insert values (s.ship, s.title, s.ship, 2.25, null)
merge into crew c using ships s on c.id = s.ship when matched then update set pay = pay + s.ship
select * from crew

-- Definitions
create table shouted (a, b) as select id + 1, upper(name) from crew
select * from shouted
alter table crew add column note varchar
select * from crew
drop table shouted
drop table crew
drop table ships
