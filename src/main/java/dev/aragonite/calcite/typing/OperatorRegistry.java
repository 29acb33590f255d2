package dev.aragonite.calcite.typing;

import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlOperandMetadata;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Finds functions in the host's operator table. Only the standard table is known never to change,
 * so a name is looked up in any other once for each statement.
 */
final class OperatorRegistry implements FunctionRegistry {
  private final SqlOperatorTable table;
  private final Prepare.CatalogReader catalog;
  private final SqlValidator.Config config;
  private final boolean standard;
  private final Map<Object, Overloads> byName;
  private @Nullable IdentityHashMap<SqlOperator, Overloads> byOperator;
  private @Nullable Lookup latest;

  private record Lookup(List<String> name, Overloads overloads) {}

  OperatorRegistry(
      SqlOperatorTable table,
      Prepare.CatalogReader catalog,
      SqlValidator.Config config,
      TypingScope scope) {
    this.table = table;
    this.catalog = catalog;
    this.config = config;
    this.standard = table == SqlStdOperatorTable.instance();
    this.byName = standard ? scope.standardFunctions() : new HashMap<>();
  }

  boolean isStandard() {
    return standard;
  }

  SqlOperatorTable table() {
    return table;
  }

  /** The operators among which typing the call will choose. */
  Overloads overloads(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    if (operator == null) {
      return named(call.name());
    } else if (table instanceof LibrariesAndCatalog && !(operator instanceof SqlFunction)) {
      return relativesOf(operator, table);
    } else if (byOperator == null) {
      byOperator = new IdentityHashMap<>();
    }
    return byOperator.computeIfAbsent(operator, key -> relativesOf(key, table));
  }

  /** The overloads as far as the memo must tell them apart; null if it cannot keep the answer. */
  @Nullable Overloads memoOverloads(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    if (operator instanceof SqlUnresolvedFunction
        || (operator != null && Overloads.isFromSchema(operator))) {
      return null;
    } else if (operator != null && standard) {
      return Overloads.NONE;
    }
    Overloads overloads = overloads(call);
    return overloads.isLasting() ? overloads : null;
  }

  private Overloads relativesOf(SqlOperator operator, SqlOperatorTable where) {
    SqlSyntax syntax = operator instanceof SqlFunction ? SqlSyntax.FUNCTION : operator.getSyntax();
    return lookUp(
        where,
        operator instanceof SqlFunction
            ? operator.getNameAsId().names
            : List.of(operator.getName()),
        syntax);
  }

  private Overloads lookUp(SqlOperatorTable where, List<String> name, SqlSyntax syntax) {
    return where instanceof LibrariesAndCatalog own
        ? own.overloads(name, syntax, catalog.nameMatcher())
        : Overloads.lookUp(where, name, syntax, catalog.nameMatcher());
  }

  /** Typing one call asks about its name several times in a row. */
  @SuppressWarnings("ReferenceEquality")
  private Overloads named(List<String> name) {
    Lookup last = latest;
    if (last == null || last.name() != name) {
      last = new Lookup(name, lookUp(name));
      latest = last;
    }
    return last.overloads();
  }

  private Overloads lookUp(List<String> name) {
    // A string keeps its hash, where a list of one computes it anew.
    Object key = name.size() == 1 ? name.get(0) : name;
    Overloads overloads = byName.get(key);
    if (overloads == null) {
      overloads = lookUp(table, name, SqlSyntax.FUNCTION);
      byName.put(key, overloads);
    }
    return overloads;
  }

  /**
   * The table to type a call against. An operator that a rule or a JDBC escape chose need not be in
   * the host's table; one of a library's, which the parser offers under its own name whatever is
   * loaded, must be.
   */
  SqlOperatorTable tableFor(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    if (operator != null && Overloads.isFromSchema(operator)) {
      // It was chosen before, perhaps in a view, where its name meant another schema's function.
      return SqlOperatorTables.chain(new SingleOperatorTable(operator), table);
    } else if (operator == null
        || operator instanceof SqlUnresolvedFunction
        || !overloads(call).operators().isEmpty()
        || (call.name().contains(operator.getName()) && !librariesWith(call).isEmpty())) {
      return table;
    }
    return SqlOperatorTables.chain(table, new SingleOperatorTable(operator));
  }

  @Override
  public boolean exists(UnresolvedFunction call) {
    return call.operator() != null
        || !named(call.name()).operators().isEmpty()
        || config.lenientOperatorLookup()
        || isConstructor(call.name());
  }

  private boolean isConstructor(List<String> name) {
    RelDataType type = catalog.getNamedType(new SqlIdentifier(name, SqlParserPos.ZERO));
    return type != null && !(type instanceof OpaqueType);
  }

  @Override
  public List<List<String>> parameterNames(UnresolvedFunction call) {
    return named(call.name()).operators().stream()
        .map(SqlOperator::getOperandTypeChecker)
        .flatMap(
            checker ->
                checker instanceof SqlOperandMetadata known
                    ? Stream.of(known.paramNames())
                    : Stream.empty())
        .toList();
  }

  @Override
  public boolean lists(UnresolvedFunction call) {
    return !overloads(call).operators().isEmpty();
  }

  @Override
  public @Nullable SqlOperator aggregateOf(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    if (operator == null) {
      return named(call.name()).aggregate();
    }
    return operator.isAggregator() ? operator : null;
  }

  @Override
  public @Nullable Expression withoutParentheses(UnresolvedAttribute name) {
    if ((standard && !(name.isSimple() && NiladicNames.mayInclude(name.name())))
        || name.isQuoted()) {
      return null;
    }
    for (SqlOperator operator : named(name.parts()).operators()) {
      if (operator.getSyntax() == SqlSyntax.FUNCTION_ID
          || (operator.getSyntax() == SqlSyntax.FUNCTION_ID_CONSTANT
              && config.conformance().allowNiladicConstantWithoutParentheses())) {
        return UnresolvedFunction.of(name.origin(), operator);
      }
    }
    return null;
  }

  @Override
  public Diagnostic notFound(UnresolvedFunction call) {
    return ErrorClass.FUNCTION_NOT_FOUND
        .at(call.origin(), String.join(".", call.name()))
        .withHelp(helpFor(call));
  }

  private @Nullable String helpFor(UnresolvedFunction call) {
    List<String> libraries = librariesWith(call);
    if (!libraries.isEmpty()) {
      return "It is in the function libraries "
          + String.join(", ", libraries)
          + "; the property 'fun' loads them.";
    }
    List<String> names =
        table.getOperatorList().stream()
            .filter(SqlFunction.class::isInstance)
            .map(SqlOperator::getName)
            .sorted()
            .toList();
    String written = Util.last(call.name());
    String nearest = Suggestions.nearest(written, names);
    if (nearest == null || nearest.equalsIgnoreCase(written)) {
      return Suggestions.didYouMean(written, names);
    }
    boolean lowerCase = written.equals(written.toLowerCase(Locale.ROOT));
    return Suggestions.didYouMean(
        written, List.of(lowerCase ? nearest.toLowerCase(Locale.ROOT) : nearest));
  }

  private List<String> librariesWith(UnresolvedFunction call) {
    List<String> libraries = new ArrayList<>();
    for (SqlLibrary library : SqlLibrary.values()) {
      if (library == SqlLibrary.ALL
          || library == SqlLibrary.STANDARD
          || library == SqlLibrary.SPATIAL) {
        continue;
      }
      SqlOperatorTable offered = SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(library);
      SqlOperator operator = call.operator();
      Overloads found =
          operator == null
              ? Overloads.lookUp(offered, call.name(), SqlSyntax.FUNCTION, catalog.nameMatcher())
              : relativesOf(operator, offered);
      if (!found.operators().isEmpty()) {
        libraries.add(library.fun);
      }
    }
    return libraries;
  }

  /** Offers one operator, whatever its syntax and category. */
  private record SingleOperatorTable(SqlOperator operator) implements SqlOperatorTable {
    @Override
    public void lookupOperatorOverloads(
        SqlIdentifier name,
        @Nullable SqlFunctionCategory category,
        SqlSyntax syntax,
        List<SqlOperator> found,
        SqlNameMatcher matcher) {
      if (name.names.equals(operator.getNameAsId().names)) {
        found.add(operator);
      }
    }

    @Override
    public List<SqlOperator> getOperatorList() {
      return List.of(operator);
    }
  }
}
