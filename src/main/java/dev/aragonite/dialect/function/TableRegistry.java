package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.typing.NiladicNames;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Generator;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The names of a table's functions, and then the host's. */
record TableRegistry(TableTyper typer, FunctionTable table, FunctionRegistry hosts)
    implements FunctionRegistry {
  @Override
  public Expression bind(Expression node) {
    if (!(node instanceof UnresolvedFunction call) || call.operator() != null) {
      return node;
    }
    String name = TableTyper.nameOf(call);
    Function<UnresolvedFunction, Expression> form = table.form(name);
    Expression bound = form == null ? generator(call) : form.apply(call);
    return bound == call || TableTyper.isPlain(call)
        ? bound
        : new ErrorExpression(call.origin(), TableTyper.notAnAggregate(call));
  }

  /** A generator must be known for one before its operands are typed, so they are only counted. */
  private Expression generator(UnresolvedFunction call) {
    for (Overload row : typer.overloads(call)) {
      if (row.section() == Overload.Section.GENERATOR && row.takes(call.children().size())) {
        Generator generator = (Generator) untyped(requireNonNull(row.body()), call).get(0);
        return row.result() == null ? generator : generator.withAliases(row.result().names());
      }
    }
    return call;
  }

  private List<Expression> untyped(Template template, UnresolvedFunction call) {
    if (template instanceof Template.Applied applied) {
      List<Expression> operands =
          applied.operands().stream().flatMap(each -> untyped(each, call).stream()).toList();
      return List.of(
          bind(
              new UnresolvedFunction(
                  call.origin(),
                  List.of(applied.name()),
                  applied.operator(),
                  operands,
                  CallModifiers.NONE)));
    }
    return CallSite.leaf(template, call.children(), typer.types());
  }

  @Override
  public boolean exists(UnresolvedFunction call) {
    return !typer.overloads(call).isEmpty() || hosts.exists(call);
  }

  @Override
  public List<List<String>> parameterNames(UnresolvedFunction call) {
    return hosts.parameterNames(call);
  }

  @Override
  public Diagnostic notFound(UnresolvedFunction call) {
    List<String> names =
        table.names().stream().filter(name -> Character.isLetter(name.charAt(0))).sorted().toList();
    String help = Suggestions.didYouMean(Util.last(call.name()), names);
    return help == null || call.name().size() > 1
        ? hosts.notFound(call)
        : hosts.notFound(call).withHelp(help);
  }

  @Override
  public @Nullable SqlOperator aggregateOf(UnresolvedFunction call) {
    List<Overload> rows = typer.overloads(call);
    if (rows.isEmpty()) {
      return hosts.aggregateOf(call);
    } else if (!rows.get(0).section().aggregates()) {
      return null;
    }
    // The rules for windows ask Calcite's function whether it needs an order and takes a frame.
    Template body = rows.get(0).body();
    body = body instanceof Template.Converted converted ? converted.value() : body;
    return body instanceof Template.Applied applied
            && applied.operator() instanceof SqlAggFunction function
        ? function
        : new RoutineAggregate(TableTyper.nameOf(call), null, Kind.NULL.type(typer.types()));
  }

  @Override
  public @Nullable Expression withoutParentheses(UnresolvedAttribute name) {
    // A dialect has only the standard few, so the host's catalog need not be asked about each
    // column.
    return typer.hasOwnMeanings() && !(name.isSimple() && NiladicNames.mayInclude(name.name()))
        ? null
        : hosts.withoutParentheses(name);
  }
}
