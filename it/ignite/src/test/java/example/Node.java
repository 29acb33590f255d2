package example;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Date;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.ignite.Ignition;
import org.apache.ignite.cache.query.FieldsQueryCursor;
import org.apache.ignite.cache.query.SqlFieldsQuery;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.configuration.SqlConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.query.calcite.CalciteQueryProcessor;
import org.apache.ignite.internal.processors.query.calcite.prepare.PlannerSwitch;
import org.apache.ignite.internal.processors.query.calcite.util.Commons;
import org.apache.ignite.logger.NullLogger;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;

/** One embedded node. It listens on the loopback address and looks for no other node. */
final class Node implements AutoCloseable {
  /** What a statement gives. */
  record Answer(List<String> labels, List<List<?>> rows) {}

  private final IgniteEx ignite;

  Node(Path workDirectory) {
    System.setProperty("IGNITE_UPDATE_NOTIFIER", "false");
    System.setProperty("IGNITE_NO_ASCII", "true");
    PlannerSwitch.useAragonite(false);
    ignite =
        (IgniteEx)
            Ignition.start(
                new IgniteConfiguration()
                    .setLocalHost("127.0.0.1")
                    .setDiscoverySpi(
                        new TcpDiscoverySpi().setIpFinder(new TcpDiscoveryVmIpFinder(true)))
                    .setCommunicationSpi(new TcpCommunicationSpi())
                    .setConnectorConfiguration(null)
                    .setClientConnectorConfiguration(null)
                    .setWorkDirectory(workDirectory.toString())
                    .setGridLogger(new NullLogger())
                    .setSqlConfiguration(
                        new SqlConfiguration()
                            .setQueryEnginesConfiguration(
                                new CalciteQueryEngineConfiguration().setDefault(true))));
  }

  CalciteQueryProcessor engine() {
    return Commons.lookupComponent(ignite.context(), CalciteQueryProcessor.class);
  }

  void useAragonite(boolean value) {
    PlannerSwitch.useAragonite(value);
    engine().queryPlanCache().clear();
  }

  Answer run(String sql, Object... arguments) {
    SqlFieldsQuery query =
        new SqlFieldsQuery(sql)
            .setSchema("PUBLIC")
            .setArgs(arguments)
            .setTimeout(60, TimeUnit.SECONDS);
    try (FieldsQueryCursor<List<?>> cursor =
        ignite.context().query().querySqlFields(query, false)) {
      List<List<?>> rows = cursor.getAll();
      return new Answer(
          IntStream.range(0, cursor.getColumnsCount()).mapToObj(cursor::getFieldName).toList(),
          rows);
    }
  }

  void loadTpch(double scale) {
    TpchTable.getTables().forEach(table -> load(table, scale));
  }

  private <E extends TpchEntity> void load(TpchTable<E> table, double scale) {
    List<TpchColumn<E>> columns = table.getColumns();
    String name = table.getTableName();
    StringJoiner definition = new StringJoiner(", ", "create table " + name + " (", ")");
    columns.forEach(column -> definition.add(column.getColumnName() + " " + typeOf(column)));
    String key =
        switch (name) {
          case "lineitem" -> "l_orderkey, l_linenumber";
          case "partsupp" -> "ps_partkey, ps_suppkey";
          default -> columns.get(0).getColumnName();
        };
    run(definition.add("primary key (" + key + ")") + " with template=replicated");
    String insert =
        "insert into "
            + name
            + " values ("
            + String.join(", ", Collections.nCopies(columns.size(), "?"))
            + ")";
    for (E row : table.createGenerator(scale, 1, 1)) {
      run(insert, columns.stream().map(column -> valueOf(column, row)).toArray());
    }
    for (TpchColumn<E> column : columns) {
      if (column.getColumnName().endsWith("key") && !key.equals(column.getColumnName())) {
        run("create index by_%1$s on %2$s (%1$s)".formatted(column.getColumnName(), name));
      }
    }
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "bigint";
      case INTEGER -> "int";
      case DOUBLE -> "decimal(15, 2)";
      case DATE -> "date";
      case VARCHAR -> "varchar";
    };
  }

  private static <E extends TpchEntity> Object valueOf(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(row);
      case INTEGER -> column.getInteger(row);
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
      case DATE -> Date.valueOf(LocalDate.ofEpochDay(column.getDate(row)));
      case VARCHAR -> column.getString(row);
    };
  }

  @Override
  public void close() {
    ignite.close();
  }
}
