package dev.aragonite.it.benchmark;

import dev.aragonite.Aragonite;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.cli.sample.SampleSchemaFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;

/** What an engine built on Calcite holds: a catalog, with the sample's tables, and its settings. */
final class Host {
  static final SqlParser.Config PARSING =
      SqlParser.config().withConformance(SqlConformanceEnum.LENIENT).withCaseSensitive(false);

  private static final SqlValidator.Config VALIDATION =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withConformance(SqlConformanceEnum.LENIENT);

  private final RelDataTypeFactory types = new JavaTypeFactoryImpl();
  private final SchemaPlus schema;
  private final Prepare.CatalogReader catalog;

  Host() {
    SchemaPlus root = Frameworks.createRootSchema(false);
    schema =
        root.add("tpch", new SampleSchemaFactory().create(root, "tpch", Map.of("scale", 0.01)));
    catalog =
        new CalciteCatalogReader(
            CalciteSchema.from(root),
            List.of("tpch"),
            types,
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  static SqlNode parse(String sql) {
    try {
      return SqlParser.create(sql, PARSING).parseStmt();
    } catch (SqlParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** A connection to the sample. */
  static Connection connect(Engine engine) throws SQLException {
    String driver = engine == Engine.CALCITE ? "jdbc:calcite:" : "jdbc:aragonite:";
    return DriverManager.getConnection(
        driver + "model=model/sample.json;caseSensitive=false;conformance=LENIENT");
  }

  FrameworkConfig frameworkConfig() {
    return Frameworks.newConfigBuilder().defaultSchema(schema).parserConfig(PARSING).build();
  }

  /** From a parse tree to RelNodes, subqueries left in place, in a new cluster each time. */
  Function<SqlNode, RelRoot> converter(Engine engine) {
    if (engine == Engine.CALCITE) {
      return this::convertWithCalcite;
    }
    QueryConverter converter =
        Aragonite.converter(catalog, SqlStdOperatorTable.instance(), VALIDATION);
    return query -> converter.convert(query, newCluster(types));
  }

  private RelRoot convertWithCalcite(SqlNode query) {
    SqlValidator validator =
        SqlValidatorUtil.newValidator(SqlStdOperatorTable.instance(), catalog, types, VALIDATION);
    SqlToRelConverter converter =
        new SqlToRelConverter(
            null,
            validator,
            catalog,
            newCluster(types),
            StandardConvertletTable.INSTANCE,
            SqlToRelConverter.config().withExpand(false));
    return converter.convertQuery(validator.validate(query), false, true);
  }

  static RelOptCluster newCluster(RelDataTypeFactory types) {
    return RelOptCluster.create(
        new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
  }
}
