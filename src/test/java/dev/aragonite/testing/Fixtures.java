package dev.aragonite.testing;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.parse.StatementParser;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.tools.Frameworks;

/** A small catalog, and converters over it, for tests of analysis and mapping. */
public final class Fixtures {
  public static final RelDataTypeFactory FACTORY = new JavaTypeFactoryImpl();
  public static final Types TYPES = new Types(FACTORY);

  /** Keeps names as they are written, so that a test's plan reads like its SQL. */
  public static final SqlParser.Config PARSER =
      SqlParser.config()
          .withParserFactory(SqlBabelParserImpl.FACTORY)
          .withConformance(SqlConformanceEnum.LENIENT)
          .withUnquotedCasing(org.apache.calcite.avatica.util.Casing.UNCHANGED);

  public static final SqlValidator.Config VALIDATOR =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withConformance(SqlConformanceEnum.LENIENT);

  private static final QueryConverter CONVERTER = builder(schema()).build();

  private Fixtures() {}

  /**
   * A schema {@code s} with {@code t(a NOT NULL, b)}, {@code u(a, c BIGINT)}, {@code emp(id, name,
   * dept, pay)}, {@code dept(dept, title)}, {@code doc(id, tags ARRAY, info ROW(age, city))} and
   * the view {@code rich(id, name)}.
   */
  public static SchemaPlus schema() {
    SchemaPlus schema = Frameworks.createRootSchema(false).add("s", new AbstractSchema());
    RelDataType key = FACTORY.createSqlType(SqlTypeName.INTEGER);
    RelDataType number = nullable(key);
    RelDataType text = nullable(FACTORY.createSqlType(SqlTypeName.VARCHAR, 20));
    RelDataType info = FACTORY.builder().add("age", number).add("city", text).build();
    add(schema, "t", FACTORY.builder().add("a", key).add("b", number));
    add(
        schema,
        "u",
        FACTORY
            .builder()
            .add("a", number)
            .add("c", nullable(FACTORY.createSqlType(SqlTypeName.BIGINT))));
    add(
        schema,
        "emp",
        FACTORY.builder().add("id", key).add("name", text).add("dept", number).add("pay", number));
    add(schema, "dept", FACTORY.builder().add("dept", key).add("title", text));
    add(
        schema,
        "doc",
        FACTORY
            .builder()
            .add("id", key)
            .add("tags", nullable(FACTORY.createArrayType(text, -1)))
            .add("info", nullable(info)));
    addView(schema, "rich", "select id, name from emp where pay > 100");
    return schema;
  }

  public static void addView(SchemaPlus schema, String name, String sql) {
    schema.add(name, ViewTable.viewMacro(schema, sql, List.of("s"), List.of("s", name), false));
  }

  private static RelDataType nullable(RelDataType type) {
    return TYPES.withNullability(type, true);
  }

  private static void add(
      SchemaPlus schema, String name, RelDataTypeFactory.FieldInfoBuilder columns) {
    RelDataType rowType = columns.build();
    schema.add(
        name,
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory factory) {
            return rowType;
          }
        });
  }

  public static Prepare.CatalogReader catalog(SchemaPlus schema) {
    return new CalciteCatalogReader(
        CalciteSchema.from(schema).root(),
        List.of(schema.getName()),
        FACTORY,
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  public static QueryConverter.Builder builder(SchemaPlus schema) {
    return QueryConverter.builder(catalog(schema), SqlStdOperatorTable.instance(), VALIDATOR)
        .parserConfig(PARSER);
  }

  public static QueryConverter converter() {
    return CONVERTER;
  }

  public static SqlNode parse(String sql) {
    return new StatementParser(PARSER).parse(sql);
  }

  public static LogicalPlan analyze(String sql) {
    return CONVERTER.analyze(parse(sql)).plan();
  }

  public static RelOptCluster cluster() {
    return RelOptCluster.create(
        new HepPlanner(HepProgram.builder().build()), new RexBuilder(FACTORY));
  }
}
