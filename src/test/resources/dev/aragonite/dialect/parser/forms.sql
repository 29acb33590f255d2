select $1::numeric(5, 2)[], a[1:2], a[:3], array[[1], [2]], array(select 1), j ->> 'k', e'a\n\x41', u&'\0041', b'01', x'0f', $t$x$t$
select a at time zone 'utc', a collate "C", a operator(pg_catalog.+) b, a like any (array['x']), a = any (b), (a).b, (a).*, 0x1f, 1_0
select jsonb '{}', timestamp(3) with time zone '2020-01-01', double precision '1', interval '1 day 2 hours', interval '1:2' hour(3) to minute
select string_agg(a, ',' order by b desc), f(x => 1), substring(a from 1 for 2), overlay(a placing b from 1), position(a in b), trim(both from a, b)
select a between symmetric 1 and 2, a similar to 'x', a isnull, (a, b) overlaps (c, d) from only t tablesample system (5) repeatable (1)
select sum(a) over (w range between 1 preceding and 2 following exclude ties) from t order by 1 offset 1 rows fetch first 2 rows only
select {d '2020-01-01'}, {fn abs(1)}, v:a.b[0]['c'], :name, cast(a as struct<x: map<int, array<interval day>>, y: row(z int)>)
select /*+ broadcast(t), h(k = 'v') */ * replace (1 as a) from table(f(table t, cursor => table(select 1))) x, t version as of 1 with (a = 'b')
explain plan including all attributes without implementation as json for with c as (select 1) insert into t (a) values (default), (1)
update t x set a = default, b = 2 where c
delete from t as x where a
merge into t x using u on a = b when matched then update set a = 1 when not matched then insert (a) values (1)
create or replace temporary view v (a comment 'c') as select 1
create table if not exists s.t (a int not null default 1, b string, primary key (a)) using parquet partitioned by (b)
alter table t add column c int; drop table if exists t; copy t from stdin; a \.
