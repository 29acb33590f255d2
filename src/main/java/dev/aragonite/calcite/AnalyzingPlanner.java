package dev.aragonite.calcite;

import static java.util.Objects.requireNonNull;

import com.google.common.io.CharStreams;
import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.calcite.parse.StatementParser;
import dev.aragonite.calcite.typing.TypingMemo;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.tree.Origin;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.config.CalciteSystemProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.ValidationException;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's {@link Planner} on a {@link QueryConverter}. The calls come in Calcite's order: parse,
 * validate, rel, transform, and close before the next statement.
 */
public final class AnalyzingPlanner implements Planner, RelOptTable.ViewExpander {
  private enum Stage {
    CLOSED,
    RESET,
    READY,
    PARSED,
    VALIDATED,
    CONVERTED
  }

  /** Most planners live for one statement, so they share what they learn about operators. */
  private static final TypingMemo TYPING_MEMO = new TypingMemo();

  private final Rewrites rewrites;
  private final FrameworkConfig config;
  private final CalciteConnectionConfig connection;
  private final StatementParser parser;
  private final JavaTypeFactory types;
  private Stage stage = Stage.RESET;
  private @Nullable QueryConverter converter;
  private @Nullable RelOptCluster cluster;
  private @Nullable AnalyzedQuery analyzed;

  public AnalyzingPlanner(FrameworkConfig config) {
    this.rewrites = config.getContext().maybeUnwrap(Rewrites.class).orElseGet(Rewrites::standard);
    this.config = config;
    this.connection = connectionConfig(config);
    this.parser = new StatementParser(config.getParserConfig());
    this.types = new JavaTypeFactoryImpl(config.getTypeSystem());
  }

  /** The context's connection properties; the parser supplies two that are not set. */
  private static CalciteConnectionConfig connectionConfig(FrameworkConfig config) {
    CalciteConnectionConfigImpl result =
        config
            .getContext()
            .maybeUnwrap(CalciteConnectionConfigImpl.class)
            .orElse(CalciteConnectionConfig.DEFAULT);
    SqlParser.Config parser = config.getParserConfig();
    Map<CalciteConnectionProperty, Object> defaults =
        Map.of(
            CalciteConnectionProperty.CASE_SENSITIVE, parser.caseSensitive(),
            CalciteConnectionProperty.CONFORMANCE, parser.conformance());
    for (Map.Entry<CalciteConnectionProperty, Object> entry : defaults.entrySet()) {
      if (!result.isSet(entry.getKey())) {
        result = result.set(entry.getKey(), entry.getValue().toString());
      }
    }
    return result;
  }

  /** A syntax error has an {@link AnalysisException} as its cause. */
  @Override
  public SqlNode parse(Reader source) throws SqlParseException {
    if (stage.compareTo(Stage.READY) > 0) {
      throw outOfOrder("parse");
    }
    stage = Stage.READY;
    try {
      SqlNode statement = parser.parse(CharStreams.toString(source));
      stage = Stage.PARSED;
      return statement;
    } catch (AnalysisException e) {
      Origin at = e.diagnostics().get(0).origin();
      SqlParserPos position = Positions.of(at);
      throw new SqlParseException(e.getMessage(), position, null, null, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the tree as it was given: Calcite's planner returns it rewritten. */
  @Override
  public SqlNode validate(SqlNode statement) throws ValidationException {
    require(Stage.PARSED, "validate");
    try {
      analyzed =
          converter()
              .analyze(
                  statement instanceof SqlExplain explain ? explain.getExplicandum() : statement);
    } catch (RuntimeException e) {
      throw new ValidationException(e);
    }
    stage = Stage.VALIDATED;
    return statement;
  }

  @Override
  public Pair<SqlNode, RelDataType> validateAndGetType(SqlNode statement)
      throws ValidationException {
    return Pair.of(validate(statement), requireNonNull(analyzed).rowType());
  }

  @Override
  public RelDataType getParameterRowType() {
    if (analyzed == null) {
      throw outOfOrder("getParameterRowType");
    }
    return analyzed.parameterRowType();
  }

  /** Converts the statement last validated; like Calcite's planner it ignores its argument. */
  @Override
  public RelRoot rel(SqlNode statement) {
    require(Stage.VALIDATED, "rel");
    RelRoot root = toRel(requireNonNull(analyzed));
    stage = Stage.CONVERTED;
    return root;
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // Callers know only the interface.
  public RelNode convert(SqlNode statement) {
    return rel(statement).rel;
  }

  @Override
  public RelRoot expandView(
      RelDataType rowType, String sql, List<String> schemaPath, @Nullable List<String> viewPath) {
    String name = viewPath == null ? "?" : String.join(".", viewPath);
    SqlNode query = parser.parseView(new Origin.ViewText(name, sql));
    return toRel(converter(catalog().withSchemaPath(schemaPath)).analyze(query));
  }

  @Override
  public RelNode transform(int programIndex, RelTraitSet requiredTraits, RelNode rel) {
    require(Stage.CONVERTED, "transform");
    return config
        .getPrograms()
        .get(programIndex)
        .run(cluster().getPlanner(), rel, requiredTraits, List.of(), List.of());
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return types;
  }

  @Override
  public RelTraitSet getEmptyTraitSet() {
    return cluster().getPlanner().emptyTraitSet();
  }

  @Override
  public void reset() {
    require(Stage.CLOSED, "reset");
    stage = Stage.RESET;
  }

  /** Forgets the statement. */
  @Override
  public void close() {
    stage = Stage.CLOSED;
    cluster = null;
    analyzed = null;
  }

  private RelRoot toRel(AnalyzedQuery query) {
    RelRoot root = query.toSharedRel(cluster());
    return root.withRel(
        PlannerRewrites.apply(root.rel, rewrites, config.getSqlToRelConverterConfig(), this));
  }

  private QueryConverter converter() {
    return converter(catalog());
  }

  private QueryConverter converter(CalciteCatalogReader catalog) {
    SqlOperatorTable operators = SqlOperatorTables.chain(config.getOperatorTable(), catalog);
    QueryConverter.Builder builder =
        converter != null
            ? converter.toBuilder().catalog(catalog).operators(operators)
            : QueryConverter.builder(
                    catalog,
                    operators,
                    ValidatorConfigs.forConnection(config.getSqlValidatorConfig(), connection))
                .convertlets(config.getConvertletTable())
                .converterConfig(config.getSqlToRelConverterConfig())
                .parserConfig(config.getParserConfig())
                .typingMemo(TYPING_MEMO);
    if (config.getViewExpander() != null) {
      builder.viewExpander(config.getViewExpander());
    }
    converter = builder.build();
    return converter;
  }

  private CalciteCatalogReader catalog() {
    CalciteSchema schema =
        CalciteSchema.from(
            requireNonNull(config.getDefaultSchema(), "The configuration has no default schema"));
    return new CalciteCatalogReader(schema.root(), schema.path(null), types, connection);
  }

  private RelOptCluster cluster() {
    if (cluster == null) {
      VolcanoPlanner planner = new VolcanoPlanner(config.getCostFactory(), config.getContext());
      RelOptUtil.registerDefaultRules(
          planner, connection.materializationsEnabled(), Hook.ENABLE_BINDABLE.get(false));
      planner.setExecutor(config.getExecutor());
      if (config.getTraitDefs() == null) {
        planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
        if (CalciteSystemProperty.ENABLE_COLLATION_TRAIT.value()) {
          planner.addRelTraitDef(RelCollationTraitDef.INSTANCE);
        }
      } else {
        config.getTraitDefs().forEach(planner::addRelTraitDef);
      }
      cluster = RelOptCluster.create(planner, new RexBuilder(types));
    }
    return cluster;
  }

  private void require(Stage expected, String call) {
    if (stage != expected) {
      throw outOfOrder(call);
    }
  }

  private IllegalArgumentException outOfOrder(String call) {
    return new IllegalArgumentException(
        "Cannot call %s in state %s; the order is parse, validate, rel, transform, close"
            .formatted(call, stage));
  }
}
