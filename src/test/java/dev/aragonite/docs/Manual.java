package dev.aragonite.docs;

import dev.aragonite.analysis.RuleSet;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.constructs.Depot;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Wrapper;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.apache.calcite.util.Util;

/** The tables of a page of the manual, and the catalog that its examples are about. */
final class Manual {
  private static final Pattern CODE = Pattern.compile("(`+)(.+?)(?<!`)\\1(?!`)");

  /** A row of a table whose first column is a name, under its section's heading. */
  record Row(String section, List<String> cells) {
    String name() {
      return cells.get(0);
    }

    private List<String> example() {
      return CODE.matcher(Util.last(cells)).results().map(span -> span.group(2)).toList();
    }

    boolean hasSql() {
      return !example().isEmpty()
          && Util.last(example()).matches("(select|with|values|insert|update|delete|merge) .*");
    }

    /** The example's plan and warnings, or its errors, under these rules. */
    Outcome run(UnaryOperator<RuleSet> rules) throws SQLException {
      List<String> settings = Util.skipLast(example());
      String libraries = settings.contains("profile=spark") ? "" : "fun=standard,calcite;";
      try (Connection connection =
          DriverManager.getConnection(
              "jdbc:aragonite:caseSensitive=false;" + libraries + String.join(";", settings))) {
        addTables(connection);
        AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
        AnalyzedQuery query =
            aragonite.converter().toBuilder()
                .rules(rules)
                .build()
                .analyze(aragonite.parse(Util.last(example())));

        return new Outcome(query.plan().treeString(), query.warnings());
      } catch (AnalysisException e) {
        return new Outcome("", e.diagnostics());
      }
    }

    @Override
    public String toString() {
      return name();
    }
  }

  record Outcome(String plan, List<Diagnostic> diagnostics) {}

  private Manual() {}

  static List<Row> rowsOf(String page) throws IOException {
    List<Row> rows = new ArrayList<>();
    String section = "";
    for (String line : Files.readAllLines(Path.of("docs", page))) {
      if (line.startsWith("## ")) {
        section = line.substring(3);
      } else if (line.matches("\\| ([A-Z_]{4,}|([A-Z][A-Za-z]*){2,}) \\|.*")
          && !section.isEmpty()) {
        rows.add(new Row(section, List.of(line.substring(2, line.length() - 2).split(" \\| "))));
      }
    }
    return rows;
  }

  private static void addTables(Connection connection) throws SQLException {
    SchemaPlus depot = Depot.addTo(connection.unwrap(CalciteConnection.class).getRootSchema());
    connection.setSchema("DEPOT");
    depot.add("BOXES", new Boxes());
    depot.add(
        "LABELS",
        new Shop.ListTable(types -> types.builder().add("TEXT", SqlTypeName.VARCHAR, 3).build()));
    Map.of(
            "open",
            "select id from staff where pay > ?",
            "CIRCLE",
            "select * from circle",
            "TOTALS",
            "select sum(n) as n from boxes",
            "PAIRS",
            "select id, n from boxes where n = 2")
        .forEach(
            (name, sql) ->
                depot.add(
                    name,
                    ViewTable.viewMacro(
                        depot, sql, List.of("DEPOT"), List.of("DEPOT", name), null)));
  }

  private static final class Boxes extends Shop.ListTable implements Wrapper {
    Boxes() {
      super(
          types ->
              types
                  .builder()
                  .add("ID", SqlTypeName.INTEGER)
                  .add("N", SqlTypeName.INTEGER)
                  .nullable(true)
                  .add("TWICE", SqlTypeName.INTEGER)
                  .nullable(true)
                  .build());
    }

    @Override
    public <C> C unwrap(Class<C> type) {
      return type == InitializerExpressionFactory.class
          ? type.cast(new Twice())
          : super.unwrap(type);
    }
  }

  private static final class Twice extends NullInitializerExpressionFactory {
    @Override
    public ColumnStrategy generationStrategy(RelOptTable table, int column) {
      return column == 2 ? ColumnStrategy.VIRTUAL : super.generationStrategy(table, column);
    }

    @Override
    public RexNode newColumnDefaultValue(
        RelOptTable table, int column, InitializerContext context) {
      return column == 2
          ? context.convertExpression(
              context.validateExpression(
                  table.getRowType(), context.parseExpression(SqlParser.config(), "n * 2")))
          : super.newColumnDefaultValue(table, column, context);
    }
  }
}
