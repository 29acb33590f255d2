package dev.aragonite.analysis;

import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.catalog.SessionCatalog;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.Cte;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.NameBinder;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.Surroundings;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What a rule knows beyond its operator: the catalog, the scopes and views around it, and where its
 * errors go. A context is immutable, but all those of a statement share its errors and definitions.
 */
@API(status = API.Status.STABLE)
public final class AnalysisContext implements Surroundings<AnalysisContext> {
  private static final int MOST_SUGGESTIONS = 100;

  /** What one statement's analysis has found so far. */
  private static final class Findings {
    final Set<Diagnostic> errors = new LinkedHashSet<>();
    final Set<Diagnostic> warnings = new LinkedHashSet<>();
    final Map<Budget, Integer> spent = new HashMap<>();
    final Map<ExprId, RelDataType> cteRowTypes = new HashMap<>();
    final Map<ExprId, LogicalPlan> cteDefinitions = new HashMap<>();
    final Map<List<String>, LogicalPlan> views = new HashMap<>();
    int randomStreams;
  }

  private final Analyzer analyzer;
  private final Findings findings;
  private final AnalysisEnvironment environment;
  private final @Nullable OuterScope outerScope;
  private final List<List<String>> enclosingViews;
  private final List<Expression> selectList;

  AnalysisContext(Analyzer analyzer, AnalysisEnvironment environment) {
    this(analyzer, new Findings(), environment, null, List.of(), List.of());
  }

  private AnalysisContext(
      Analyzer analyzer,
      Findings findings,
      AnalysisEnvironment environment,
      @Nullable OuterScope outerScope,
      List<List<String>> enclosingViews,
      List<Expression> selectList) {
    this.analyzer = analyzer;
    this.findings = findings;
    this.environment = environment;
    this.outerScope = outerScope;
    this.enclosingViews = enclosingViews;
    this.selectList = selectList;
  }

  /** The catalog; inside a view, with that view's default schema. */
  public SessionCatalog catalog() {
    return environment.catalog();
  }

  public FunctionRegistry functions() {
    return environment.functions();
  }

  @API(status = API.Status.INTERNAL)
  public TypeChecker typeChecker() {
    return environment.typeChecker();
  }

  public Types types() {
    return environment.types();
  }

  public AnalyzerConfig config() {
    return environment.config();
  }

  public SqlConformance conformance() {
    return config().conformance();
  }

  public Resolver resolver() {
    return catalog().resolver();
  }

  @API(status = API.Status.INTERNAL)
  public NameBinder binder() {
    return new NameBinder(
        resolver(),
        types(),
        config().has(Feature.COPIES_ARE_ONE_COLUMN),
        config().has(Feature.DOTS_FOLLOW_RELATIONS));
  }

  /** The innermost enclosing query's names. */
  @API(status = API.Status.INTERNAL)
  public @Nullable OuterScope outerScope() {
    return outerScope;
  }

  @Override
  public AnalysisContext inside(Scope names, boolean lateral) {
    return new AnalysisContext(
        analyzer,
        findings,
        environment,
        new OuterScope(names, lateral, outerScope),
        enclosingViews,
        List.of());
  }

  /** For GROUP BY, HAVING and QUALIFY: the items of their SELECT, which are not resolved yet. */
  public List<Expression> selectList() {
    return selectList;
  }

  @Override
  public AnalysisContext underSelectList(List<Expression> items) {
    return new AnalysisContext(analyzer, findings, environment, outerScope, enclosingViews, items);
  }

  /** The names of the views whose definitions are being analysed, outermost first. */
  public List<List<String>> enclosingViews() {
    return enclosingViews;
  }

  /** Runs the Resolution batch on a plan that a rule has built or taken out of an expression. */
  public LogicalPlan resolve(LogicalPlan plan) {
    return analyzer.resolve(plan, this);
  }

  /** A typed call of a scalar operator on resolved operands, or an error that has been recorded. */
  public Expression call(Origin origin, SqlOperator operator, Expression... operands) {
    return reported(
        typeChecker().resolveCall(UnresolvedFunction.of(origin, operator, operands), false));
  }

  /** A view's definition, which is analysed once in a statement, apart from any enclosing query. */
  @API(status = API.Status.INTERNAL)
  public LogicalPlan analyzeView(CatalogEntry.View view) {
    LogicalPlan definition = findings.views.get(view.name());
    if (definition == null) {
      List<String> schemaPath = view.schemaPath();
      AnalysisContext inner =
          new AnalysisContext(
              analyzer,
              findings,
              schemaPath == null ? environment : environment.forViewIn(schemaPath),
              null,
              Nodes.concat(enclosingViews, List.of(view.name())),
              List.of());
      definition = analyzer.analyze(view.plan().get(), inner);
      findings.views.put(view.name(), definition);
    }
    return definition;
  }

  /** A stored view's definition, which is the same at each use in a statement. */
  @API(status = API.Status.INTERNAL)
  public LogicalPlan definitionOf(CatalogEntry.Stored view) {
    return findings.views.computeIfAbsent(view.name(), name -> view.definition().get());
  }

  /** Makes a common table expression's columns known to the references to it. */
  public void defineCte(Cte cte, List<Attribute> columns) {
    findings.cteRowTypes.put(cte.id(), types().rowType(columns));
  }

  @Override
  public void defineCte(Cte cte, LogicalPlan definition) {
    defineCte(cte, definition.output());
    findings.cteDefinitions.put(cte.id(), definition);
  }

  @Override
  @API(status = API.Status.INTERNAL)
  public @Nullable LogicalPlan definitionOf(Cte cte) {
    return findings.cteDefinitions.get(cte.id());
  }

  public @Nullable RelDataType rowTypeOf(Cte cte) {
    return findings.cteRowTypes.get(cte.id());
  }

  /** Records an error, and gives the node that takes the expression's place. */
  public ErrorExpression reject(Expression expression, ErrorClass errorClass, Object... arguments) {
    return reject(errorClass.at(expression.origin(), arguments));
  }

  /** Records an error, and gives the node that takes the place of the expression at its span. */
  public ErrorExpression reject(Diagnostic error) {
    report(error);
    return new ErrorExpression(error.origin(), error);
  }

  /** Records an error, and gives the node that takes the operator's place. */
  public ErrorPlan reject(LogicalPlan plan, ErrorClass errorClass, Object... arguments) {
    return reject(plan, errorClass.at(plan.origin(), arguments));
  }

  public ErrorPlan reject(LogicalPlan plan, Diagnostic error) {
    report(error);
    return ErrorPlan.replacing(plan, error);
  }

  /** Records the error of an error node that was made without a context; gives back any node. */
  public Expression reported(Expression expression) {
    if (expression instanceof ErrorExpression error && error.diagnostic() != null) {
      report(error.diagnostic());
    }
    return expression;
  }

  public void report(Diagnostic error) {
    findings.errors.add(error);
  }

  public void warn(Diagnostic warning) {
    findings.warnings.add(warning);
  }

  /** A number that no other stream of random numbers in this statement has. */
  public int nextRandomStream() {
    return findings.randomStreams++;
  }

  /** Whether a fix is still worth looking for; each search reads every name in scope. */
  public boolean wantsSuggestions() {
    return findings.errors.size() < MOST_SUGGESTIONS;
  }

  /** Counts one unit of work, and refuses the statement if that is past the budget. */
  @API(status = API.Status.INTERNAL)
  public void spend(Budget budget, Origin origin) {
    budget.check(findings.spent.merge(budget, 1, Integer::sum), origin);
  }

  public boolean hasErrors() {
    return !findings.errors.isEmpty();
  }

  Collection<Diagnostic> errors() {
    return findings.errors;
  }

  Collection<Diagnostic> warnings() {
    return findings.warnings;
  }
}
