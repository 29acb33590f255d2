package dev.aragonite.calcite.typing;

import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.Types;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;

/** The host's operators and type rules, for one statement. It is cheap to make. */
public final class CalciteTyping {
  private final Prepare.CatalogReader catalog;
  private final SqlValidator.Config config;
  private final Types types;
  private final TypingScope scope;
  private final OperatorRegistry functions;
  private final CallTyper typer;
  private final Convertlets convertlets;

  /**
   * Makes the typing.
   *
   * @param evaluators makes what computes the typed calls, for {@code Expression.eval}
   */
  public CalciteTyping(
      TypingMemo memo,
      Prepare.CatalogReader catalog,
      SqlOperatorTable operators,
      SqlValidator.Config config,
      SqlRexConvertletTable convertlets,
      Types types,
      Function<CalciteTyping, Implementation> evaluators) {
    this(
        memo.scope(config, convertlets, types, catalog.nameMatcher().isCaseSensitive(), evaluators),
        catalog,
        operators,
        config,
        convertlets,
        types);
  }

  private CalciteTyping(
      TypingScope scope,
      Prepare.CatalogReader catalog,
      SqlOperatorTable operators,
      SqlValidator.Config config,
      SqlRexConvertletTable convertlets,
      Types types) {
    this.catalog = catalog;
    this.config = config;
    this.types = types;
    this.scope = scope;
    this.functions = new OperatorRegistry(operators, catalog, config, scope);
    this.typer = new CallTyper(this);
    this.convertlets = new Convertlets(this, convertlets);
  }

  /** A typed expression needs nothing more from its statement's catalog. */
  static CalciteTyping withoutCatalog(
      TypingScope scope,
      SqlValidator.Config config,
      SqlRexConvertletTable convertlets,
      Types types,
      boolean caseSensitive) {
    Prepare.CatalogReader empty =
        new CalciteCatalogReader(
            CalciteSchema.createRootSchema(false),
            List.of(),
            types.factory(),
            CalciteConnectionConfig.DEFAULT.set(
                CalciteConnectionProperty.CASE_SENSITIVE, Boolean.toString(caseSensitive)));
    return new CalciteTyping(
        scope, empty, SqlStdOperatorTable.instance(), config, convertlets, types);
  }

  /** The same settings and memo, with none of the lookups that a statement keeps. */
  public CalciteTyping forStatement() {
    return new CalciteTyping(scope, catalog, functions.table(), config, convertlets.table(), types);
  }

  public TypeChecker typeChecker() {
    return typer;
  }

  public FunctionRegistry functions() {
    return functions;
  }

  public Convertlets convertlets() {
    return convertlets;
  }

  public RexLiterals literals() {
    return scope.literals();
  }

  public Types types() {
    return types;
  }

  public SqlValidator.Config config() {
    return config;
  }

  CalciteTyping forViewIn(List<String> schemaPath) {
    Prepare.CatalogReader viewCatalog = catalog.withSchemaPath(schemaPath);
    SqlOperatorTable operators =
        functions.isStandard()
            ? functions.table()
            : new ViewOperatorTable(functions.table(), viewCatalog);
    return new CalciteTyping(scope, viewCatalog, operators, config, convertlets.table(), types);
  }

  Prepare.CatalogReader catalog() {
    return catalog;
  }

  TypingScope scope() {
    return scope;
  }

  CallTyper typer() {
    return typer;
  }

  OperatorRegistry registry() {
    return functions;
  }

  <R> R withShim(Function<Shim, R> work) {
    return Shim.with(this, functions.table(), work);
  }
}
