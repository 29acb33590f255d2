package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.validate.ParameterScope;
import org.apache.calcite.sql.validate.SqlLambdaScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercion;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/**
 * The validator that Calcite's operators expect to be handed. It knows one call, over operands that
 * are typed already, and refuses queries. Its maps only grow, so each call gets a new one.
 */
final class Shim extends SqlValidatorImpl {
  private final SqlValidatorScope scope = new ParameterScope(this, Map.of());
  private final IdentityHashMap<SqlLambda, SqlLambdaScope> lambdaScopes = new IdentityHashMap<>();

  private final TypeCoercion coercion;

  private Shim(
      SqlOperatorTable operators,
      Prepare.CatalogReader catalog,
      RelDataTypeFactory factory,
      SqlValidator.Config config) {
    super(operators, catalog, factory, config);
    // Calcite asserts that nobody asks for the coercion while it is off.
    TypeCoercion hosts = config.typeCoercionFactory().create(factory, this);
    this.coercion =
        hosts.getClass() == TypeCoercionImpl.class ? new ExactComparisons(factory, this) : hosts;
  }

  /** Does some work on a new shim. */
  static <R> R with(CalciteTyping typing, SqlOperatorTable operators, Function<Shim, R> work) {
    // Calcite's constructor leaves the configured cast rules in a thread-local.
    SqlTypeCoercionRule rules = SqlTypeCoercionRule.THREAD_PROVIDERS.get();
    try {
      return work.apply(
          new Shim(operators, typing.catalog(), typing.types().factory(), typing.config()));
    } finally {
      SqlTypeCoercionRule.THREAD_PROVIDERS.set(rules);
    }
  }

  SqlValidatorScope scope() {
    return scope;
  }

  /** Lets the operator put another call in this one's place. */
  SqlNode rewrite(SqlCall call) {
    return performUnconditionalRewrites(call, false);
  }

  /** Types the call's NULLs and parameters and then the call, which gets its casts and overload. */
  RelDataType infer(SqlNode call) {
    inferUnknownTypes(unknownType, scope, call);
    return deriveType(scope, call);
  }

  @Override
  public TypeCoercion getTypeCoercion() {
    return coercion;
  }

  @Override
  public RelDataType deriveType(SqlValidatorScope ignored, SqlNode node) {
    if (node instanceof Placeholder placeholder) {
      return placeholder.type();
    } else if (node instanceof SqlLambda lambda) {
      validateLambda(lambda);
    }
    return super.deriveType(scope, node);
  }

  @Override
  public @Nullable RelDataType getValidatedNodeTypeIfKnown(SqlNode node) {
    return node instanceof Placeholder placeholder
        ? placeholder.type()
        : super.getValidatedNodeTypeIfKnown(node);
  }

  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier identifier) {
    return null;
  }

  @Override
  public void validateIdentifier(SqlIdentifier identifier, SqlValidatorScope ignored) {}

  @Override
  public SqlLambdaScope getLambdaScope(SqlLambda lambda) {
    return lambdaScopes.computeIfAbsent(lambda, key -> new SqlLambdaScope(scope, key));
  }

  @Override
  public void validateLambda(SqlLambda lambda) {
    RelDataTypeFactory.Builder parameters = typeFactory.builder();
    List<RelDataType> types = variableTypes(lambda);
    for (int i = 0; i < types.size(); i++) {
      parameters.add(lambda.getParameters().get(i).toString(), types.get(i));
    }
    RelDataType result = deriveType(scope, lambda.getExpression());
    setValidatedNodeType(lambda, typeFactory.createFunctionSqlType(parameters.build(), result));
  }

  /** The types that the operator has given a lambda's variables so far; ANY at first. */
  List<RelDataType> variableTypes(SqlLambda lambda) {
    Map<String, RelDataType> types = getLambdaScope(lambda).getParameterTypes();
    return lambda.getParameters().stream()
        .map(name -> requireNonNull(types.get(name.toString())))
        .toList();
  }

  @Override
  public SqlNode validate(SqlNode query) {
    throw givenAQuery();
  }

  @Override
  public void validateQuery(SqlNode query, SqlValidatorScope ignored, RelDataType rowType) {
    throw givenAQuery();
  }

  private static IllegalStateException givenAQuery() {
    return new IllegalStateException("Calcite's validator is never given a query");
  }
}
