package dev.aragonite.calcite;

import com.google.common.base.Suppliers;
import dev.aragonite.analysis.AnalysisEnvironment;
import dev.aragonite.analysis.Analyzer;
import dev.aragonite.analysis.AnalyzerConfig;
import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.analysis.StarFilter;
import dev.aragonite.analysis.SystemColumns;
import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.analysis.rules.host.DeclareParameterTypes;
import dev.aragonite.analysis.rules.host.MergeThroughAntiJoin;
import dev.aragonite.analysis.rules.host.RejectUnlistedOperators;
import dev.aragonite.analysis.standard.StandardRules;
import dev.aragonite.calcite.compat.CalciteVersion;
import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.map.ExpressionEvaluator;
import dev.aragonite.calcite.map.ExpressionMapper;
import dev.aragonite.calcite.map.JoinRowTypes;
import dev.aragonite.calcite.map.MappingConfig;
import dev.aragonite.calcite.map.NodeMapper;
import dev.aragonite.calcite.map.RelMapper;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.calcite.parse.StatementParser;
import dev.aragonite.calcite.translate.NodeTranslator;
import dev.aragonite.calcite.translate.Translator;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.typing.TypingMemo;
import dev.aragonite.catalog.SessionCatalog;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.rule.RuleListener;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of Calcite's {@code SqlValidator} and {@code SqlToRelConverter}. A converter is
 * long-lived and thread-safe. It remembers how operators are typed, but no query and no table.
 */
@API(status = API.Status.STABLE)
public final class QueryConverter {
  private final Builder settings;
  private final Supplier<CalciteTyping> typing;

  private QueryConverter(Builder settings) {
    this.settings = settings;
    this.typing = Suppliers.memoize(this::newTyping);
  }

  public static Builder builder(
      Prepare.CatalogReader catalog, SqlOperatorTable operators, SqlValidator.Config config) {
    CalciteVersion.requireSupported();
    return new Builder(catalog, operators, config);
  }

  /** A builder with this converter's settings, whose converters share its memo. */
  public Builder toBuilder() {
    return settings.copy();
  }

  /** This converter over another catalog reader; the two share their memo. */
  public QueryConverter withCatalog(Prepare.CatalogReader catalog) {
    return new QueryConverter(settings.copy().catalog(catalog));
  }

  public TypingMemo typingMemo() {
    return settings.memo;
  }

  public Types types() {
    return settings.types;
  }

  /**
   * Validates and converts a query or a DML statement. Subqueries are left as {@code RexSubQuery}.
   *
   * @throws AnalysisException with each independent error
   */
  public RelRoot convert(SqlNode statement, RelOptCluster cluster) {
    return analyze(statement).toRel(cluster);
  }

  /** Validates a query or a DML statement, which is left as it is. */
  public AnalyzedQuery analyze(SqlNode statement) {
    return reworded(() -> analyzePlan(translator(null).statement(statement), kindOf(statement)));
  }

  /** Validates a query or a DML statement that was not made from text. */
  public AnalyzedQuery analyze(LogicalPlan plan) {
    return reworded(() -> analyzePlan(plan, SqlKind.SELECT));
  }

  /** Resolves the new top of a plan that is built step by step; see {@link Analyzer#bind}. */
  public Analyzer.Result bind(LogicalPlan plan) {
    return reworded(() -> analyzer(typing.get().forStatement()).bind(plan));
  }

  /** Runs a recursive step once: here, or on the host's executor. */
  <T> T run(Supplier<T> step) {
    return run(step, UnaryOperator.identity());
  }

  private <T> T run(Supplier<T> step, UnaryOperator<Diagnostic> rewording) {
    Executor executor = settings.executor;
    try {
      return executor == null
          ? DeepStack.run(step)
          : DeepStack.runOn(executor, step, settings.cancellation);
    } catch (AnalysisException e) {
      List<Diagnostic> reworded = Nodes.map(e.diagnostics(), rewording);
      throw settings.exceptions.apply(
          reworded == e.diagnostics() ? e : new AnalysisException(reworded));
    }
  }

  private <T> T reworded(Supplier<T> analysis) {
    return run(analysis, settings.rewording);
  }

  /** The unresolved plan of a statement. */
  public LogicalPlan translate(SqlNode statement) {
    return run(() -> translator(null).statement(statement));
  }

  private Translator translator(Origin.@Nullable ViewText view) {
    return new Translator(settings.types, view, settings.translators, settings.labels);
  }

  private static SqlKind kindOf(SqlNode statement) {
    if (statement instanceof SqlOrderBy orderBy) {
      return orderBy.query.getKind() == SqlKind.WITH ? SqlKind.WITH : SqlKind.SELECT;
    }
    return statement.getKind() == SqlKind.EXPLICIT_TABLE ? SqlKind.SELECT : statement.getKind();
  }

  private CalciteTyping newTyping() {
    Builder s = settings;
    SqlOperatorTable operators = s.dialect.after(s.operators);
    return new CalciteTyping(
        s.memo, s.catalog, operators, s.config, s.convertlets, s.types, ExpressionEvaluator::new);
  }

  private Analyzer analyzer(CalciteTyping typing) {
    Builder s = settings;
    SessionCatalog catalog =
        new SessionCatalog(
            new ReaderCatalog(
                s.catalog,
                this::translateView,
                new InitializerDefaults(s.types, value -> translator(null).expression(value))),
            s.temporaryViews,
            Resolver.of(s.catalog.nameMatcher().isCaseSensitive()));
    AnalyzerConfig config =
        new AnalyzerConfig(
            s.dialect.features(),
            s.config,
            LaterFeatures.isNonStrictGroupBy(s.config.conformance()),
            s.starFilter,
            s.systemColumns);
    TypeChecker checker = s.dialect.typing().over(typing.typeChecker(), s.types, config);
    AnalysisEnvironment environment =
        new AnalysisEnvironment(
            catalog, checker.functions(), checker, s.types, config, s.cancellation);
    return new Analyzer(environment, s.rules, s.listener);
  }

  private AnalyzedQuery analyzePlan(LogicalPlan plan, SqlKind kind) {
    Builder s = settings;
    CalciteTyping typing = this.typing.get().forStatement();
    Analyzer.Result result = analyzer(typing).analyze(plan);
    return new AnalyzedQuery(
        plan,
        result,
        result.plan() instanceof TableWrite write
            ? SqlKind.valueOf(write.operation().name())
            : result.plan() instanceof Command && kind == SqlKind.WITH ? SqlKind.MERGE : kind,
        this,
        cluster ->
            new RelMapper(
                cluster,
                new ExpressionMapper(typing, cluster.getRexBuilder(), s.converterConfig),
                s.types,
                new MappingConfig(
                    s.catalog,
                    s.converterConfig.getHintStrategyTable() == HintStrategyTable.EMPTY
                        ? s.converterConfig.withHintStrategyTable(s.dialect.hints())
                        : s.converterConfig,
                    s.viewExpander != null ? s.viewExpander : viewExpander(cluster),
                    s.mappers,
                    s.joinRowTypes)));
  }

  private LogicalPlan translateView(Origin.ViewText view) {
    SqlParser.Config config =
        settings.parserConfig != null
            ? settings.parserConfig
            : SqlParser.config().withConformance(settings.config.conformance());
    return translator(view).query(new StatementParser(config).parseView(view));
  }

  /** Expands, with this converter, the views that a table's own {@code toRel} asks for. */
  public RelOptTable.ViewExpander viewExpander(RelOptCluster cluster) {
    return (rowType, sql, schemaPath, viewPath) -> {
      Origin.ViewText view =
          new Origin.ViewText(viewPath == null ? "(unnamed)" : String.join(".", viewPath), sql);
      // This may be the executor's only thread, which must not wait for itself.
      return toBuilder()
          .catalog(settings.catalog.withSchemaPath(schemaPath))
          .executor(Runnable::run)
          .build()
          .analyze(translateView(view))
          .toRel(cluster);
    };
  }

  /** Everything that a converter can be given. */
  public static final class Builder implements Cloneable {
    private Prepare.CatalogReader catalog;
    private SqlOperatorTable operators;
    private final SqlValidator.Config config;
    private Types types;
    private TypingMemo memo = new TypingMemo();
    private SqlRexConvertletTable convertlets = StandardConvertletTable.INSTANCE;
    private SqlToRelConverter.Config converterConfig = SqlToRelConverter.config();
    private RelOptTable.@Nullable ViewExpander viewExpander;
    private SqlParser.@Nullable Config parserConfig;
    private Dialect dialect = Dialect.of(Profile.CALCITE);
    private BooleanSupplier cancellation = () -> false;
    private @Nullable Executor executor;
    private TemporaryViews temporaryViews = new TemporaryViews();
    private JoinRowTypes joinRowTypes = new JoinRowTypes();
    private RuleSet rules = StandardRules.ALL;
    private Function<RuleSet, RuleSet> ruleChanges = Function.identity();
    private @Nullable RuleListener listener;
    private StarFilter starFilter = StarFilter.ALL;
    private SystemColumns systemColumns = SystemColumns.NONE;
    private Function<SqlNode, @Nullable String> labels = item -> null;
    private Function<AnalysisException, ? extends RuntimeException> exceptions =
        Function.identity();
    private List<NodeTranslator> translators = List.of();
    private List<NodeMapper> mappers = List.of();
    private UnaryOperator<Diagnostic> rewording = UnaryOperator.identity();

    private Builder(
        Prepare.CatalogReader catalog, SqlOperatorTable operators, SqlValidator.Config config) {
      this.catalog = catalog;
      this.operators = operators;
      this.config = config;
      this.types = new Types(catalog.getTypeFactory());
    }

    private Builder copy() {
      try {
        return (Builder) clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }

    /** The tables and views; its type factory makes every type. */
    public Builder catalog(Prepare.CatalogReader value) {
      catalog = value;
      if (value.getTypeFactory() != types.factory()) {
        types = new Types(value.getTypeFactory());
        joinRowTypes = new JoinRowTypes();
      }
      return this;
    }

    public Builder operators(SqlOperatorTable value) {
      operators = value;
      return this;
    }

    /** A memo to share with other converters. */
    public Builder typingMemo(TypingMemo value) {
      memo = value;
      return this;
    }

    public Builder convertlets(SqlRexConvertletTable value) {
      convertlets = value;
      return this;
    }

    public Builder converterConfig(SqlToRelConverter.Config value) {
      converterConfig = value;
      return this;
    }

    /** What a table's {@code toRel} is given; by default this converter expands the view. */
    public Builder viewExpander(RelOptTable.ViewExpander value) {
      viewExpander = value;
      return this;
    }

    /** How the text of views is parsed. */
    public Builder parserConfig(SqlParser.Config value) {
      parserConfig = value;
      return this;
    }

    public Builder profile(Profile value) {
      dialect = Dialect.of(value);
      rules = ruleChanges.apply(dialect.rules());
      return this;
    }

    /** Adds a profile's rules and functions, but keeps the present meaning of every call. */
    public Builder borrow(Profile value) {
      if (dialect.profile() != value) {
        profile(value);
        dialect = Dialect.guest(value);
      }
      return this;
    }

    /** Analysis stops with a CANCELLED error soon after this turns true. */
    public Builder cancellation(BooleanSupplier value) {
      cancellation = value;
      return this;
    }

    /** Analysis and mapping run here, for a larger stack, and not on the caller's thread. */
    public Builder executor(Executor value) {
      executor = value;
      return this;
    }

    public Builder temporaryViews(TemporaryViews value) {
      temporaryViews = value;
      return this;
    }

    /** Changes the analyzer's rules and checks. */
    public Builder rules(UnaryOperator<RuleSet> change) {
      ruleChanges = ruleChanges.andThen(change);
      rules = change.apply(rules);
      return this;
    }

    /** Is told of each run of a rule, for metering or tracing. */
    public Builder listener(RuleListener value) {
      listener = value;
      return this;
    }

    /** Hides columns of tables from {@code *}. */
    public Builder starFilter(StarFilter value) {
      starFilter = value;
      return this;
    }

    /** The columns of tables that only their names reach. */
    public Builder systemColumns(SystemColumns value) {
      systemColumns = value;
      return this;
    }

    /**
     * Names each select item that is not a name and has no alias; null leaves it {@code EXPR$n}.
     */
    public Builder columnLabels(Function<SqlNode, @Nullable String> value) {
      labels = value;
      return this;
    }

    /** The type of the {@code ?} with each index, counted from 0; null leaves it to be inferred. */
    public Builder parameterTypes(IntFunction<@Nullable RelDataType> value) {
      return rules(set -> set.withFirstRule(Phase.HINTS, new DeclareParameterTypes(value)));
    }

    /** Refuses an operator that the parser knows but the operator table does not list. */
    public Builder onlyListedOperators() {
      return rules(set -> set.withRule(Phase.SIMPLE_SANITY_CHECK, new RejectUnlistedOperators()));
    }

    /** A MERGE with no UPDATE clause reads an anti join, where Calcite's reads a left join. */
    public Builder mergeThroughAntiJoin() {
      return rules(set -> set.withFirstRule(Phase.POST_HOC_RESOLUTION, new MergeThroughAntiJoin()));
    }

    /** Adds a translator of the host's own parse-tree nodes. */
    public Builder translator(NodeTranslator value) {
      translators = Nodes.concat(translators, List.of(value));
      return this;
    }

    /** Adds a mapper of the host's own operators and expressions. */
    public Builder mapper(NodeMapper value) {
      mappers = Nodes.concat(mappers, List.of(value));
      return this;
    }

    /** Changes each error of analysis before it is thrown. */
    public Builder rewording(UnaryOperator<Diagnostic> value) {
      rewording = value;
      return this;
    }

    /** What the converter and its results throw in place of an {@link AnalysisException}. */
    public Builder exceptions(Function<AnalysisException, ? extends RuntimeException> value) {
      exceptions = value;
      return this;
    }

    public QueryConverter build() {
      return new QueryConverter(copy());
    }
  }
}
