package dev.aragonite.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;

import dev.aragonite.testing.TpchQueries;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.calcite.rel.RelRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

/** Keeps the benchmarks honest without timing anything. */
class BenchmarksIT {
  @ParameterizedTest
  @EnumSource
  void bothEnginesMakeTheSameOfAShape(Shape shape) {
    Host host = new Host();
    RelRoot ours = host.converter(Engine.ARAGONITE).apply(Host.parse(shape.sql(1)));
    RelRoot stock = host.converter(Engine.CALCITE).apply(Host.parse(shape.sql(1)));
    assertThat(ours.validatedRowType, is(stock.validatedRowType));
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark", "postgresql"})
  void aProfileConvertsEachQueryToAsManyColumns(String profile) throws SQLException {
    List<List<Integer>> widths = new ArrayList<>();
    for (Engine engine : Engine.values()) {
      DialectBenchmark benchmark = new DialectBenchmark();
      benchmark.engine = engine;
      benchmark.profile = profile;
      benchmark.createFrontEnd();
      widths.add(
          TpchQueries.numbers()
              .mapToObj(TpchQueries::sql)
              .map(benchmark.frontEnd)
              .map(root -> root.fields.size())
              .toList());
    }
    assertThat(widths.get(1), is(widths.get(0)));
  }

  @Test
  void bothBuildersMakeTheSameColumns() throws SQLException {
    List<List<String>> columns = new ArrayList<>();
    for (Engine engine : Engine.values()) {
      BuilderBenchmark benchmark = new BuilderBenchmark();
      benchmark.engine = engine;
      benchmark.connect();
      columns.add(benchmark.build().getRowType().getFieldNames());
      benchmark.disconnect();
    }
    assertThat(
        columns, everyItem(containsInAnyOrder("n_name", "o_orderpriority", "revenue", "placed")));
  }

  @Test
  void chartIsDrawnFromTheResultsFile(@TempDir Path directory) throws Exception {
    Results.Cost slow = new Results.Cost(8, 100, 1);
    Results.Cost quick = new Results.Cost(0.5, 10, 1);
    Path file = directory.resolve("results.json");
    new Results(
            "a & b",
            List.of(
                new Results.Comparison("won", slow, quick),
                new Results.Comparison("lost", quick, slow)))
        .write(file);
    String svg = Chart.draw(Results.read(file));
    Document chart =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));
    assertThat(
        chart.getDocumentElement().getTextContent(),
        allOf(
            containsString("a & b"),
            containsString("won\n\n16.0×"),
            containsString("lost\n\n0.1×")));
  }
}
