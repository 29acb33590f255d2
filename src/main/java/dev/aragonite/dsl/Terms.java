package dev.aragonite.dsl;

import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.OuterReferences;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What a {@link Column} needs to become an expression of one operator.
 *
 * @param lambdaVariables how many variables the lambdas around the column have
 */
record Terms(Session session, QueryConverter converter, Ancestry ancestry, int lambdaVariables) {
  Types types() {
    return converter.types();
  }

  List<Expression> values(List<Column> columns) {
    return columns.stream().map(column -> column.value(this)).toList();
  }

  List<Expression> items(List<Column> columns) {
    return columns.stream().map(column -> column.item(this)).toList();
  }

  List<Expression> order(List<Column> keys) {
    return Nodes.map(
        values(keys),
        key ->
            key instanceof SortOrder
                ? key
                : new SortOrder(Origin.NONE, key, false, SortOrder.Nulls.DEFAULT));
  }

  /** One item of a select list, in the connection's dialect. */
  Expression parse(String text) {
    LogicalPlan select = converter.translate(session.connection().parse("SELECT " + text));
    if (!(select instanceof Project list
        && list.child() instanceof OneRowRelation
        && list.items().size() == 1)) {
      throw ErrorClass.PARSE_ERROR
          .at(Origin.NONE, "'" + text + "' is not one expression")
          .toException();
    }
    return list.items().get(0) instanceof UnresolvedAlias unnamed
        ? unnamed.child()
        : list.items().get(0);
  }

  Expression subquery(Subquery.Form form, List<Expression> operands, Step query) {
    Step.requireConnectionOf(query.session(), session);
    for (OuterReference outer : OuterReferences.freeIn(query.plan())) {
      outer
          .value()
          .foreachReference(
              column -> {
                if (column.contains(NodeKind.BOUND_COLUMN)
                    && !ancestry.locate(column).exprId().equals(column.exprId())) {
                  throw ErrorClass.AMBIGUOUS_COLUMN
                      .at(Origin.NONE, column.name())
                      .withHelp(
                          "Take an outer column from the joined dataset, not from its right side.")
                      .toException();
                }
              });
    }
    return new Subquery(Origin.NONE, form, operands, query.rows());
  }

  Expression lambda(int arity, Function<List<Column>, Column> body) {
    List<LambdaVariable> variables =
        IntStream.range(0, arity)
            .mapToObj(i -> new LambdaVariable(Origin.NONE, "$x" + (lambdaVariables + i), i, null))
            .toList();
    Column result =
        body.apply(variables.stream().map(variable -> Functions.col(variable.name())).toList());
    return new Lambda(
        Origin.NONE,
        variables,
        result.value(new Terms(session, converter, ancestry, lambdaVariables + arity)));
  }
}
