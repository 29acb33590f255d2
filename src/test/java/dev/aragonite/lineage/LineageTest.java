package dev.aragonite.lineage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aragonite.analysis.Profile;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.testing.Fixtures;
import java.io.IOException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
  private static final QueryConverter SPARK =
      Fixtures.converter().toBuilder().profile(Profile.SPARK).build();

  private static Lineage lineage(String sql) {
    return SPARK.analyze(Fixtures.parse(sql)).lineage();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      select a, a + b x, 1 y from t | a <- t.a; x <- t.a, t.b; y <- (no column)
      select name from emp join dept using (dept) where pay > 1 order by id | name <- emp.name; filter: emp.pay; join: dept.dept, emp.dept; sort: emp.id
      select dept from emp full join dept using (dept) | dept <- dept.dept, emp.dept; join: dept.dept, emp.dept
      select sum(pay) filter (where id > 1) s from emp group by dept having min(name) > 'a' | s <- emp.pay; filter: emp.id; filter: emp.name; group by: emp.dept
      with c as (select b x from t where a > 1), unused as (select c from u where a > 1) select p.x from c p, c q | x <- t.b; filter: t.a
      with recursive r(x, y) as (select a, b from t union all select y, c from r, u) select x from r | x <- t.a, t.b, u.c
      select name from rich | name <- emp.name; filter: emp.pay
      select (select max(c) from u where u.a = t.b) m from t | m <- u.c; filter: t.b, u.a
      select a from t where exists (select c from u where u.a = t.b) | a <- t.a; filter: t.b, u.a
      select a from t where b in (select c from u) | a <- t.a; filter: t.b, u.c
      select n from t, lateral (select t.b + c n from u) | n <- t.b, u.c
      select b from t union select c from u | b <- t.b, u.c
      select b from t except select c from u | b <- t.b; filter: u.c
      select sum(pay) over (partition by dept order by id) w from emp | w <- emp.pay; window: emp.dept, emp.id
      select id, explode(tags) tag from doc | id <- doc.id; tag <- doc.tags
      select tag from doc, unnest(tags) as tag | tag <- doc.tags
      select info.city from doc | city <- doc.info
      insert into t select id, pay + dept from emp where name = 'x' | a <- emp.id; b <- emp.dept, emp.pay; filter: emp.name
      update t set b = a + 1 where b is null | b <- t.a; filter: t.b
      """)
  void followsEachConstruct(String sql, String expected) {
    String lines =
        LineageFormats.text(lineage(sql))
            .lines()
            .map(String::strip)
            .collect(Collectors.joining("; "));
    assertThat(lines.replace(" s.", " "), is(expected));
  }

  @Test
  void aColumnThatAlsoFiltersIsStillADirectSource() {
    Sources sources =
        lineage("select sum(b) over (order by a, b) from t").columns().get(0).sources();
    assertThat(sources.direct().toString(), is("[s.t.b]"));
    assertThat(sources.indirect().toString(), is("[s.t.a]"));
  }

  @Test
  void writesOpenLineagesFacet() throws IOException {
    JsonNode facet =
        new ObjectMapper()
            .readTree(
                LineageFormats.openLineage(
                    lineage("select max(b) \"x\"\"\", a from t group by a"), "db"));
    assertThat(
        facet.at("/fields/x\"/inputFields").toString(),
        is(
            "[{'namespace':'db','name':'s.t','field':'b','transformations':[{'type':'DIRECT','subtype':'AGGREGATION'}]}]"
                .replace('\'', '"')));
    assertThat(
        facet.at("/fields/a/inputFields/0/transformations/0/subtype").asText(), is("IDENTITY"));
    assertThat(
        facet.at("/dataset/0/transformations/0").toString(),
        is("{\"type\":\"INDIRECT\",\"subtype\":\"GROUP_BY\"}"));
  }

  @Test
  void drawsAGraph() {
    assertThat(
        LineageFormats.graph(lineage("select b from t where a > 1")).toMermaid(),
        is(
            """
        flowchart LR
          n0["b"]
          n1["s.t.b"]
          n2["(rows)"]
          n3["s.t.a"]
          n1 --> n0
          n3 -.->|"filter"| n2
        """));
  }
}
