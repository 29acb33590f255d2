package dev.aragonite.constructs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.Parameter;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.type.DynamicRecordTypeImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.CustomColumnResolvingTable;
import org.apache.calcite.schema.ExtensibleTable;
import org.apache.calcite.schema.ModifiableView;
import org.apache.calcite.schema.Path;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Schemas;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.StreamableTable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TemporalTable;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.impl.TableFunctionImpl;
import org.apache.calcite.schema.impl.TableMacroImpl;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SemanticTable;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.calcite.util.Pair;

/** A schema with a table or a function for each of the rarer constructs. */
public final class Depot {
  private static final long TEN_O_CLOCK = 1_423_994_400_000L;
  private static final long MINUTE = 60_000;

  private static final RelProtoDataType ORDER_TYPE =
      types ->
          types
              .builder()
              .add("AT_TIME", SqlTypeName.TIMESTAMP)
              .add("ID", SqlTypeName.INTEGER)
              .add("PRODUCT", SqlTypeName.VARCHAR, 10)
              .add("UNITS", SqlTypeName.INTEGER)
              .build();

  private static final List<Object[]> ORDERS =
      List.of(
          new Object[] {TEN_O_CLOCK + 15 * MINUTE, 1, "paint", 10},
          new Object[] {TEN_O_CLOCK + 24 * MINUTE, 2, "paper", 5},
          new Object[] {TEN_O_CLOCK + 25 * MINUTE, 3, "brush", 12},
          new Object[] {TEN_O_CLOCK + 58 * MINUTE, 4, "paint", 3},
          new Object[] {TEN_O_CLOCK + 70 * MINUTE, 5, "paint", 3});

  private Depot() {}

  /** Connects with DEPOT as the default schema. */
  public static Connection connect(String properties) throws SQLException {
    Connection connection =
        DriverManager.getConnection("jdbc:aragonite:fun=standard,calcite;" + properties);
    addTo(connection.unwrap(CalciteConnection.class).getRootSchema());
    connection.setSchema("DEPOT");
    return connection;
  }

  public static SchemaPlus addTo(SchemaPlus root) {
    SchemaPlus depot = root.add("DEPOT", new AbstractSchema());
    depot.add("ORDERS", new Rows(ORDER_TYPE, ORDERS));
    depot.add("SORTED_ORDERS", new SortedOrders());
    depot.add("LIVE_ORDERS", new LiveOrders());
    depot.add(
        "STAFF",
        new Rows(
            types ->
                types
                    .builder()
                    .add("ID", SqlTypeName.INTEGER)
                    .add("JOB", SqlTypeName.VARCHAR, 10)
                    .add("DEPT", SqlTypeName.INTEGER)
                    .add("PAY", SqlTypeName.INTEGER)
                    .add("BONUS", SqlTypeName.INTEGER)
                    .nullable(true)
                    .build(),
            List.of(
                new Object[] {1, "clerk", 10, 100, null},
                new Object[] {2, "clerk", 10, 200, 5},
                new Object[] {3, "clerk", 20, 600, 5},
                new Object[] {4, "boss", 10, 900, null},
                new Object[] {5, "cook", 20, 300, 7})));
    depot.add(
        "TICKS",
        new Rows(
            types ->
                types
                    .builder()
                    .add("SYMBOL", SqlTypeName.VARCHAR, 5)
                    .add("N", SqlTypeName.INTEGER)
                    .add("PRICE", SqlTypeName.INTEGER)
                    .build(),
            List.of(
                new Object[] {"a", 6, 14},
                new Object[] {"a", 1, 12},
                new Object[] {"a", 2, 10},
                new Object[] {"a", 3, 8},
                new Object[] {"a", 4, 11},
                new Object[] {"a", 5, 15},
                new Object[] {"a", 7, 16},
                new Object[] {"b", 1, 5},
                new Object[] {"b", 2, 4},
                new Object[] {"b", 3, 6})));
    depot.add(
        "PAID",
        ViewTable.viewMacro(
            depot,
            "select job, dept, sum(pay) as measure total from staff",
            List.of("DEPOT"),
            List.of("DEPOT", "PAID"),
            false));
    depot.add(
        "TICKET",
        new Rows(ORDER_TYPE, List.of()) {
          @Override
          public Schema.TableType getJdbcTableType() {
            return Schema.TableType.SEQUENCE;
          }
        });
    depot.add("ENDLESS", new Endless());
    depot.add(
        "METRICS",
        new Rows(
            types ->
                types
                    .builder()
                    .add("K", SqlTypeName.INTEGER)
                    .add("M", types.createMeasureType(types.createSqlType(SqlTypeName.BIGINT)))
                    .build(),
            List.of()));
    depot.add("RATES", new Rates());
    depot.add("OPEN_ENDED", new OpenEnded(List.of()));
    depot.add("GUARDED", new Guarded());
    depot.add("SUMMARY", new Summary());
    depot.add(
        "LOOSE",
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory types) {
            return new DynamicRecordTypeImpl(types);
          }
        });
    depot.add(
        "NESTED",
        new Rows(
            Depot::nestedType,
            List.<Object[]>of(
                new Object[] {1, new Object[] {2, 3}, new Object[] {4, 5}, new Object[] {6}})));
    depot.add("FAMILIES", new Families());
    depot.add(
        "ONLY_ONE",
        ViewTable.viewMacro(
            depot,
            "select k + 1 as two from open_ended where k = 1",
            List.of("DEPOT"),
            List.of("DEPOT", "ONLY_ONE"),
            null));
    depot.add("CLERKS", new Clerks(depot));
    depot.add("RAMP", requireNonNull(TableFunctionImpl.create(Depot.class, "ramp")));

    depot.add(
        "ABOVE",
        requireNonNull(TableMacroImpl.create(Types.lookupMethod(Depot.class, "above", int.class))));
    return depot;
  }

  private static RelDataType nestedType(RelDataTypeFactory types) {
    return types
        .builder()
        .add("K", SqlTypeName.INTEGER)
        .add(
            "F0",
            types
                .builder()
                .kind(StructKind.PEEK_FIELDS_DEFAULT)
                .add("C0", SqlTypeName.INTEGER)
                .add("C1", SqlTypeName.INTEGER)
                .build())
        .add(
            "F1",
            types
                .builder()
                .kind(StructKind.PEEK_FIELDS)
                .add("C0", SqlTypeName.INTEGER)
                .add("C2", SqlTypeName.INTEGER)
                .build())
        .add(
            "F2",
            types
                .builder()
                .kind(StructKind.PEEK_FIELDS_NO_EXPAND)
                .add("C3", SqlTypeName.INTEGER)
                .build())
        .build();
  }

  /** The multiples of the step, as many as asked for. */
  public static ScannableTable ramp(
      @Parameter(name = "N") Integer count,
      @Parameter(name = "STEP", optional = true) Integer step) {
    return numbers(
        IntStream.range(0, count == null ? 0 : count)
            .map(i -> i * (step == null ? 1 : step))
            .boxed()
            .toList());
  }

  /** A macro for the staff who are paid more than an amount. */
  public static TranslatableTable above(int pay) {
    return new ViewTable(
        Object.class,
        types ->
            types.builder().add("ID", SqlTypeName.INTEGER).add("PAY", SqlTypeName.INTEGER).build(),
        "select id, pay from staff where pay > " + pay,
        List.of("DEPOT"),
        List.of("DEPOT", "ABOVE"));
  }

  private static ScannableTable numbers(List<Integer> values) {
    return new Rows(
        types -> types.builder().add("I", SqlTypeName.INTEGER).build(),
        Lists.transform(values, value -> new Object[] {value}));
  }

  private static class Rows extends AbstractTable implements ScannableTable {
    private final RelProtoDataType rowType;
    private final List<Object[]> rows;

    Rows(RelProtoDataType rowType, List<Object[]> rows) {
      this.rowType = rowType;
      this.rows = rows;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return rowType.apply(types);
    }

    @Override
    public Enumerable<Object[]> scan(DataContext context) {
      return Linq4j.asEnumerable(rows);
    }
  }

  private static class SortedOrders extends Rows {
    SortedOrders() {
      super(ORDER_TYPE, ORDERS);
    }

    @Override
    public Statistic getStatistic() {
      return Statistics.of(ORDERS.size(), List.of(), RelCollations.createSingleton(0));
    }
  }

  private static final class LiveOrders extends SortedOrders implements StreamableTable {
    @Override
    public Table stream() {
      return new SortedOrders();
    }
  }

  private static final class Endless extends Rows implements StreamableTable {
    Endless() {
      super(ORDER_TYPE, ORDERS);
    }

    @Override
    public Table stream() {
      return this;
    }

    @Override
    public Enumerable<Object[]> scan(DataContext context) {
      return Linq4j.asEnumerable(Iterables.cycle(ORDERS));
    }
  }

  private static final class Rates extends Rows implements TemporalTable {
    Rates() {
      super(ORDER_TYPE, ORDERS);
    }

    @Override
    public String getSysStartFieldName() {
      return "AT_TIME";
    }

    @Override
    public String getSysEndFieldName() {
      return "AT_TIME";
    }
  }

  /** Has one row, with 1 in its own column and the position in each that is added. */
  private static final class OpenEnded extends Rows implements ExtensibleTable {
    OpenEnded(List<RelDataTypeField> added) {
      super(
          types -> types.builder().add("K", SqlTypeName.INTEGER).addAll(added).build(),
          List.<Object[]>of(IntStream.rangeClosed(1, added.size() + 1).boxed().toArray()));
    }

    @Override
    public Table extend(List<RelDataTypeField> fields) {
      return new OpenEnded(fields);
    }

    @Override
    public int getExtendedColumnOffset() {
      return 1;
    }
  }

  /** A view without a text: the ID, DEPT and PAY of the staff whose JOB is 'clerk'. */
  private static final class Clerks extends Rows implements ModifiableView {
    private final SchemaPlus depot;

    Clerks(SchemaPlus depot) {
      super(
          types ->
              types
                  .builder()
                  .add("ID", SqlTypeName.INTEGER)
                  .add("DEPT", SqlTypeName.INTEGER)
                  .add("PAY", SqlTypeName.INTEGER)
                  .build(),
          List.of());
      this.depot = depot;
    }

    @Override
    public RexNode getConstraint(RexBuilder builder, RelDataType row) {
      return builder.makeCall(
          SqlStdOperatorTable.EQUALS, RexInputRef.of(1, row), builder.makeLiteral("clerk"));
    }

    @Override
    public ImmutableIntList getColumnMapping() {
      return ImmutableIntList.of(0, 2, 3);
    }

    @Override
    public Table getTable() {
      return requireNonNull(depot.tables().get("STAFF"));
    }

    @Override
    public Path getTablePath() {
      return Schemas.path(CalciteSchema.from(depot).root(), List.of("DEPOT", "STAFF"));
    }
  }

  /** PRODUCT must be filtered, unless ID is. */
  private static final class Guarded extends Rows implements SemanticTable {
    Guarded() {
      super(ORDER_TYPE, ORDERS);
    }

    @Override
    public boolean mustFilter(int column) {
      return column == 2;
    }

    @Override
    public List<Integer> bypassFieldList() {
      return List.of(1);
    }
  }

  /** UNITS is rolled up, and can only be summed; its sum cannot be compared. */
  private static final class Summary extends Rows {
    Summary() {
      super(ORDER_TYPE, ORDERS);
    }

    @Override
    public boolean isRolledUp(String column) {
      return column.equals("UNITS");
    }

    @Override
    public boolean rolledUpColumnValidInsideAgg(
        String column, SqlCall call, SqlNode parent, CalciteConnectionConfig config) {
      return call.getKind() == SqlKind.SUM && !parent.isA(SqlKind.COMPARISON);
    }
  }

  /** Its column {@code F_X} also answers to {@code F.X} and to {@code X}; {@code F} is a group. */
  private static final class Families extends Rows implements CustomColumnResolvingTable {
    Families() {
      super(
          types ->
              types
                  .builder()
                  .add("F_X", SqlTypeName.INTEGER)
                  .add("F_Y", SqlTypeName.INTEGER)
                  .add("G_Y", SqlTypeName.INTEGER)
                  .build(),
          List.<Object[]>of(new Object[] {1, 2, 3}));
    }

    @Override
    public List<Pair<RelDataTypeField, List<String>>> resolveColumn(
        RelDataType rowType, RelDataTypeFactory types, List<String> names) {
      if (names.size() == 1 && names.get(0).equalsIgnoreCase("F")) {
        RelDataType group =
            types.builder().add("X", SqlTypeName.INTEGER).add("Y", SqlTypeName.INTEGER).build();
        return List.of(Pair.of(new RelDataTypeFieldImpl("F", -1, group), List.of()));
      }
      return rowType.getFieldList().stream()
          .filter(field -> ("_" + field.getName()).endsWith("_" + String.join("_", names)))
          .map(field -> Pair.of(field, List.<String>of()))
          .toList();
    }
  }
}
