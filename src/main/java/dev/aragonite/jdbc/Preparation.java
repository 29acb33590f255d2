package dev.aragonite.jdbc;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.engine.Execution;
import dev.aragonite.engine.PlanText;
import dev.aragonite.jdbc.StatementPlan.Code;
import dev.aragonite.jdbc.StatementPlan.Description;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.session.Definitions;
import dev.aragonite.session.Host;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.avatica.Meta.StatementType;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.util.CancelFlag;
import org.apache.calcite.util.Holder;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** Takes one statement from text to a plan, against one snapshot of the catalog. */
final class Preparation {
  /** A write's own queries come first; the checks of its constraints are new at each run. */
  private static final int MOST_COMPILED_PARTS = 8;

  private final CalcitePrepare.Context context;
  private final ConnectionSettings settings;
  private final TemporaryViews temporaryViews;
  private final Definitions definitions;
  private final AtomicBoolean cancelFlag;
  private final CalciteCatalogReader catalog;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private Map<Integer, RelDataType> parameterTypes = Map.of();

  Preparation(
      CalcitePrepare.Context context,
      ConnectionSettings settings,
      TemporaryViews temporaryViews,
      Definitions definitions,
      AtomicBoolean cancelFlag) {
    this.definitions = definitions;
    this.context = context;
    this.settings = settings;
    this.temporaryViews = temporaryViews;
    this.cancelFlag = cancelFlag;
    this.catalog =
        definitions.reader(
            context.getRootSchema(), context.getDefaultSchemaPath(), settings.config());
  }

  QueryConverter converter() {
    QueryConverter.Builder builder = settings.converter(catalog);
    return (parameterTypes.isEmpty() ? builder : builder.parameterTypes(parameterTypes::get))
        .converterConfig(Hook.SQL2REL_CONVERTER_CONFIG_BUILDER.get(SqlToRelConverter.config()))
        .temporaryViews(temporaryViews)
        .cancellation(cancelFlag::get)
        .build();
  }

  RelOptCluster newCluster() {
    return RelOptCluster.create(
        Execution.newPlanner(Contexts.of(settings.config(), new CancelFlag(cancelFlag))),
        new RexBuilder(context.getTypeFactory()));
  }

  StatementPlan prepare(String sql) {
    requireNonNull(sql, "The SQL text is null");
    return inContext(
        context,
        () -> {
          CalcitePrepare.Query<Object> query = afterHook(sql);
          return query.sql != null ? prepareText(query.sql) : prepareWithoutSql(query);
        });
  }

  /** Prepares a text again, with the types of some of its parameters given. */
  StatementPlan prepare(String sql, Map<Integer, RelDataType> types) {
    parameterTypes = types;
    return prepare(sql);
  }

  StatementPlan prepare(AnalyzedQuery query) {
    return inContext(context, () -> plan("", query));
  }

  /** Schemas and tables may look for the statement's context on Calcite's stack of them. */
  private static <T> T inContext(CalcitePrepare.Context context, Supplier<T> work) {
    CalcitePrepare.Dummy.push(context);
    try {
      return work.get();
    } finally {
      CalcitePrepare.Dummy.pop(context);
    }
  }

  private CalcitePrepare.Query<Object> afterHook(String sql) {
    Holder<CalcitePrepare.Query<Object>> query = Holder.of(CalcitePrepare.Query.of(sql));
    FrameworkConfig config =
        Frameworks.newConfigBuilder().defaultSchema(context.getRootSchema().plus()).build();
    Hook.STRING_TO_QUERY.run(Pair.of(config, query));
    return query.get();
  }

  private StatementPlan prepareText(String sql) {
    SqlNode statement = settings.parser().parse(definitions.substitute(sql), cancelFlag::get);
    Hook.PARSE_TREE.run(new Object[] {sql, statement});
    if (statement instanceof SqlCommand command && statement.isA(SqlKind.DDL)) {
      return definition(
          sql, data -> definitions.execute(command, host(data, new IdentityHashMap<>())));
    } else if (statement.isA(SqlKind.DDL)) {
      return define(sql, statement);
    }
    return statement instanceof SqlExplain explain
        ? explain(sql, explain, analyze(sql, explain.getExplicandum()))
        : plan(sql, analyze(sql, statement));
  }

  /** A hook has put a plan or a queryable in place of the text: there is nothing to analyse. */
  private StatementPlan prepareWithoutSql(CalcitePrepare.Query<Object> query) {
    CalcitePrepare.CalciteSignature<Object> prepared =
        new CalcitePrepareImpl().prepareSql(context, query, Object[].class, -1);
    return new StatementPlan(
        context,
        new Description(
            "",
            prepared.statementType,
            requireNonNull(prepared.rowType),
            List.of(),
            List.of(),
            List.of()),
        new Code(prepared::enumerable, prepared.internalParameters, prepared.getCollationList()));
  }

  private AnalyzedQuery analyze(String sql, SqlNode statement) {
    Supplier<AnalyzedQuery> analysis = () -> converter().analyze(statement);
    return settings.crossCheck() == ConnectionSettings.CrossCheckMode.OFF
        ? analysis.get()
        : new LiveCrossCheck(context, settings.crossCheck(), warnings::add).analyze(sql, analysis);
  }

  private Code compile(AnalyzedQuery query) {
    definitions.checkRunnable(query.plan());
    RelRoot root = convert(query);
    return new Compilation(context, catalog, root.rel.getCluster()).compile(root);
  }

  /** A write of the connection's own table, whose queries are compiled when it is first run. */
  private Code ownWrite(AnalyzedQuery query) {
    IdentityHashMap<LogicalPlan, Code> compiled = new IdentityHashMap<>();
    return new Code(
        data -> Linq4j.singletonEnumerable(definitions.write(query, host(data, compiled))),
        Map.of(),
        List.of());
  }

  private Host host(DataContext data, IdentityHashMap<LogicalPlan, Code> compiled) {
    return settings.host(
        context.getDefaultSchemaPath(),
        temporaryViews,
        query -> {
          Code code = compiled.get(query.plan());
          code = code != null ? code : inContext(context, () -> compile(query));
          if (compiled.size() < MOST_COMPILED_PARTS) {
            compiled.put(query.plan(), code);
          }
          boolean bare = query.plan().output().size() == 1;
          return code.bindable()
              .bind(data)
              .select(
                  row -> bare ? new @Nullable Object[] {row} : ((@Nullable Object[]) row).clone())
              .toList();
        });
  }

  private StatementPlan plan(String sql, AnalyzedQuery query) {
    if (query.kind() == SqlKind.OTHER_DDL) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "Preparing a definition that has been analysed")
          .withHelp("Execute its text")
          .toException();
    }
    Code code = Definitions.writesOwnTable(query.plan()) ? ownWrite(query) : compile(query);
    warnings.addAll(query.warnings());
    List<RelDataTypeField> parameters = query.parameterRowType().getFieldList();
    Description description =
        query.kind().belongsTo(SqlKind.DML)
            ? new Description(
                sql,
                StatementType.IS_DML,
                resultOf(SqlKind.INSERT),
                List.of(),
                parameters,
                warnings)
            : new Description(
                sql,
                StatementType.SELECT,
                query.rowType(),
                query.fieldOrigins(),
                parameters,
                warnings);
    return new StatementPlan(context, description, code.keeping(query.plan()));
  }

  private StatementPlan explain(String sql, SqlExplain explain, AnalyzedQuery query) {
    String text =
        explain.getDepth() == SqlExplain.Depth.TYPE
            ? RelOptUtil.dumpType(query.rowType())
            : planText(explain, query);
    warnings.addAll(query.warnings());
    return new StatementPlan(
        context,
        new Description(
            sql, StatementType.SELECT, resultOf(SqlKind.EXPLAIN), List.of(), List.of(), warnings),
        Code.of(() -> text));
  }

  private String planText(SqlExplain explain, AnalyzedQuery query) {
    RelRoot root = convert(query);
    if (explain.getDepth() == SqlExplain.Depth.PHYSICAL) {
      root = new Compilation(context, catalog, root.rel.getCluster()).optimize(root);
    }
    return PlanText.of(root.rel, explain.getFormat(), explain.getDetailLevel());
  }

  /** DDL takes effect when it is executed, not when it is prepared. */
  private StatementPlan define(String sql, SqlNode statement) {
    DdlExecutor executor = settings.parser().config().parserFactory().getDdlExecutor();
    if (executor == DdlExecutor.USELESS) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, statement.getKind().toString().replace('_', ' '))
          .withHelp("DDL needs a parserFactory that supplies a DdlExecutor")
          .toException();
    }
    return definition(sql, data -> executor.executeDdl(context, statement));
  }

  private StatementPlan definition(String sql, Consumer<DataContext> effect) {
    Bindable<Object> run =
        data ->
            inContext(
                context,
                () -> {
                  effect.accept(data);
                  return Linq4j.<Object>singletonEnumerable(0);
                });
    RelDataType noColumns = context.getTypeFactory().builder().build();
    return new StatementPlan(
        context,
        new Description(sql, StatementType.OTHER_DDL, noColumns, List.of(), List.of(), List.of()),
        new Code(run, Map.of(), List.of()));
  }

  private RelRoot convert(AnalyzedQuery query) {
    RelRoot root = query.toSharedRel(newCluster());
    Hook.CONVERTED.run(root.rel);
    return root;
  }

  private RelDataType resultOf(SqlKind kind) {
    return RelOptUtil.createDmlRowType(kind, context.getTypeFactory());
  }
}
