package dev.aragonite.calcite.typing;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexExecutable;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.Frameworks;
import org.jspecify.annotations.Nullable;

/** Puts an expression over a table of many types to stock Calcite and to us. */
final class StockComparison {
  private static final int DAY = 18_321;
  private static final long MOMENT = DAY * 86_400_000L + 45_296_000L;

  /** The values of the table's columns; the nullable ones are NULL in the second row. */
  private static final Object[] FULL_ROW = {
    3,
    2,
    40L,
    (short) 5,
    new BigDecimal("12.50"),
    1.5d,
    "abc",
    "12",
    "ab   ",
    true,
    DAY,
    45_296_000,
    MOMENT,
    ByteString.of("0aff", 16),
    List.of(1, 2),
    List.of("a", "b"),
    Map.of("a", 1),
    "{\"a\":[1,2]}",
    7,
    8,
    "java",
    9,
    2.5f,
    (byte) 4,
    MOMENT
  };

  private final RelDataTypeFactory factory = new JavaTypeFactoryImpl();
  private final RelDataType rowType = rowType(factory);
  private final Prepare.CatalogReader catalog;
  private final SqlOperatorTable operators;
  private final SqlValidator.Config config;
  private final QueryConverter converter;
  private int accepted;

  /** What became of a statement: its column's and parameters' types, and a projection's value. */
  record Outcome(
      @Nullable String types, @Nullable RexNode value, String failure, boolean crashed) {}

  StockComparison(SqlOperatorTable operators, SqlValidator.Config config) {
    SchemaPlus root = Frameworks.createRootSchema(false);
    root.add(
        "T",
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory ignored) {
            return rowType;
          }
        });
    this.catalog =
        new CalciteCatalogReader(
            CalciteSchema.from(root), List.of(), factory, CalciteConnectionConfig.DEFAULT);
    this.operators = operators;
    this.config = config.withIdentifierExpansion(true);
    this.converter = QueryConverter.builder(catalog, operators, this.config).build();
  }

  private static RelDataType rowType(RelDataTypeFactory factory) {
    RelDataType integer = factory.createSqlType(SqlTypeName.INTEGER);
    RelDataType text = factory.createSqlType(SqlTypeName.VARCHAR, 10);
    return factory
        .builder()
        .add("I", integer)
        .add("N", integer)
        .nullable(true)
        .add("L", SqlTypeName.BIGINT)
        .nullable(true)
        .add("SM", SqlTypeName.SMALLINT)
        .add("DE", SqlTypeName.DECIMAL, 7, 2)
        .nullable(true)
        .add("F", SqlTypeName.DOUBLE)
        .add("S", text)
        .add("V", SqlTypeName.VARCHAR)
        .nullable(true)
        .add("CH", SqlTypeName.CHAR, 5)
        .add("B", SqlTypeName.BOOLEAN)
        .nullable(true)
        .add("D", SqlTypeName.DATE)
        .nullable(true)
        .add("TM", SqlTypeName.TIME)
        .add("TS", SqlTypeName.TIMESTAMP)
        .add("BI", SqlTypeName.VARBINARY, 4)
        .add("AI", factory.createArrayType(integer, -1))
        .add("AV", factory.createArrayType(text, -1))
        .nullable(true)
        .add("MP", factory.createMapType(text, integer))
        .add("J", SqlTypeName.VARCHAR)
        .add("JI", factory.createJavaType(int.class))
        .add("JN", factory.createJavaType(Integer.class))
        .add("JS", factory.createJavaType(String.class))
        .add("AN", SqlTypeName.ANY)
        .nullable(true)
        .add("RE", SqlTypeName.REAL)
        .add("TI", SqlTypeName.TINYINT)
        .nullable(true)
        .add("TL", SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
        .build();
  }

  /** How many of the items so far were valid; without those, agreement would say little. */
  int acceptedByBoth() {
    return accepted;
  }

  SqlNode parse(String sql) throws SqlParseException {
    SqlParser.Config parser = SqlParser.config().withConformance(config.conformance());
    boolean babel = config.conformance() == SqlConformanceEnum.BABEL;
    return SqlParser.create(
            sql, babel ? parser.withParserFactory(SqlBabelParserImpl.FACTORY) : parser)
        .parseQuery();
  }

  private RelOptCluster cluster() {
    return RelOptCluster.create(
        new HepPlanner(HepProgram.builder().build()), new RexBuilder(factory));
  }

  Outcome stock(String sql) throws SqlParseException {
    SqlNode query = parse(sql);
    SqlTypeCoercionRule rules = SqlTypeCoercionRule.THREAD_PROVIDERS.get();
    SqlValidator validator = SqlValidatorUtil.newValidator(operators, catalog, factory, config);
    boolean validated = false;
    try {
      SqlNode valid = validator.validate(query);
      validated = true;
      String types =
          describe(validator.getValidatedNodeType(valid), validator.getParameterRowType(valid));
      SqlToRelConverter.Config plain =
          SqlToRelConverter.config()
              .withExpand(false)
              .addRelBuilderConfigTransform(builder -> builder.withSimplify(false));
      RelRoot root =
          new SqlToRelConverter(
                  null, validator, catalog, cluster(), StandardConvertletTable.INSTANCE, plain)
              .convertQuery(valid, false, true);
      return new Outcome(types, projection(root), "", false);
    } catch (RuntimeException | AssertionError e) {
      return new Outcome(null, null, e.toString(), validated || !(e instanceof CalciteException));
    } finally {
      SqlTypeCoercionRule.THREAD_PROVIDERS.set(rules);
    }
  }

  Outcome ours(String sql) throws SqlParseException {
    try {
      AnalyzedQuery query = converter.analyze(parse(sql));
      String types = describe(query.rowType(), query.parameterRowType());
      return new Outcome(types, projection(query.toRel(cluster())), "", false);
    } catch (AnalysisException e) {
      boolean internal = e.diagnostics().get(0).errorClass() == ErrorClass.INTERNAL_ERROR;
      return new Outcome(null, null, e.getMessage(), internal);
    } catch (RuntimeException | AssertionError e) {
      return new Outcome(null, null, e + " at " + Arrays.toString(e.getStackTrace()), true);
    }
  }

  private static String describe(RelDataType row, RelDataType parameters) {
    return Stream.concat(row.getFieldList().stream(), parameters.getFieldList().stream())
        .map(field -> field.getType().getFullTypeString())
        .collect(Collectors.joining(", "));
  }

  private static @Nullable RexNode projection(RelRoot root) {
    return root.rel instanceof Project project
            && project.getInput().getInputs().isEmpty()
            && !project.containsOver()
        ? project.getProjects().get(0)
        : null;
  }

  /** How we differ from stock on a select item, or null. A crash of stock's settles nothing. */
  @Nullable String difference(String item) throws SqlParseException {
    String sql = item.contains(" from t") ? "select " + item : "select " + item + " from t";
    Outcome stock = stock(sql);
    Outcome ours = ours(sql);
    accepted += stock.types() != null && ours.types() != null ? 1 : 0;
    if (ours.crashed()) {
      return "crash: " + ours.failure();
    } else if (stock.crashed() || (stock.types() == null && ours.types() == null)) {
      return null;
    } else if (stock.types() == null) {
      return "accepted as " + ours.types() + ", but " + stock.failure();
    } else if (ours.types() == null) {
      boolean stockCannotRun =
          stock.value() != null && values(stock.value()).stream().allMatch("fails"::equals);
      return stockCannotRun ? null : "refused, but " + stock.types() + ": " + ours.failure();
    } else if (!stock.types().equals(ours.types())) {
      return "type " + ours.types() + ", not " + stock.types();
    } else if (stock.value() == null
        || ours.value() == null
        || item.contains("?")
        || stock.value().toString().equals(ours.value().toString())) {
      return null;
    }
    List<String> expected = values(stock.value());
    List<String> actual = values(ours.value());
    for (int i = 0; i < expected.size(); i++) {
      if (!expected.get(i).equals("fails") && !expected.get(i).equals(actual.get(i))) {
        return "value "
            + actual
            + " of "
            + ours.value()
            + ", not "
            + expected
            + " of "
            + stock.value();
      }
    }
    return null;
  }

  /** The expression's value on a full row, and on one with NULLs. */
  List<String> values(RexNode expression) {
    Object[] sparse = FULL_ROW.clone();
    rowType.getFieldList().stream()
        .filter(field -> field.getType().isNullable())
        .forEach(field -> sparse[field.getIndex()] = null);
    RexExecutable code;
    try {
      code = RexExecutorImpl.getExecutable(new RexBuilder(factory), List.of(expression), rowType);
    } catch (RuntimeException | AssertionError | LinkageError e) {
      return List.of("fails", "fails");
    }
    return Stream.of(FULL_ROW, sparse).map(row -> valueOn(code, row)).toList();
  }

  private static String valueOn(RexExecutable code, Object[] row) {
    code.setDataContext(
        DataContexts.of(
            Map.of(
                "inputRecord",
                row,
                DataContext.Variable.TIME_ZONE.camelName,
                TimeZone.getTimeZone("UTC"),
                DataContext.Variable.LOCALE.camelName,
                Locale.ROOT,
                DataContext.Variable.TIME_FRAME_SET.camelName,
                TimeFrames.CORE)));
    try {
      String values = Arrays.deepToString(code.execute());
      return values.substring(1, values.length() - 1);
    } catch (RuntimeException | AssertionError | LinkageError e) {
      return "fails";
    }
  }
}
