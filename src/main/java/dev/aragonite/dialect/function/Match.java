package dev.aragonite.dialect.function;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * How the operands of a call fit a row.
 *
 * @param targets the type that each must be given; its own if it fits as it is
 */
record Match(
    Overload row, List<RelDataType> targets, Map<String, RelDataType> variables, int cost) {
  static @Nullable Match of(Overload row, List<Expression> written, TableTyper typer) {
    List<Expression> operands =
        row.section() != Overload.Section.GENERATOR ? arranged(row, written, typer.types()) : null;
    Map<String, RelDataType> variables = operands == null ? null : variables(row, operands, typer);
    if (operands == null || variables == null) {
      return null;
    }
    List<RelDataType> targets = new ArrayList<>(operands.size());
    int total = 0;
    for (Expression operand : operands) {
      Overload.Parameter parameter = row.parameter(targets.size());
      Conversions.Cost least = Conversions.Cost.IMPOSSIBLE;
      RelDataType best = operand.dataType();
      for (TypePattern pattern : parameter.types()) {
        boolean fits = !pattern.isVariable() && pattern.admits(operand.dataType());
        RelDataType target =
            fits ? operand.dataType() : pattern.instantiate(variables, typer.types());
        Conversions.Cost cost =
            target == null
                ? Conversions.Cost.IMPOSSIBLE
                : fits || NestedTypes.isHeldAs(operand.dataType(), target)
                    ? Conversions.Cost.FREE
                    : typer.conversions().cost(operand, target);
        if (target != null && cost.compareTo(least) < 0) {
          least = cost;
          best =
              cost != Conversions.Cost.FREE
                  ? target
                  : pattern.kind() == Kind.STRING
                      ? typer.conversions().asText(operand)
                      : operand.dataType();
        }
      }
      if (least.compareTo(parameter.dearest()) > 0) {
        return null;
      }
      total += least.ordinal() * least.ordinal();
      targets.add(best);
    }
    return new Match(row, targets, variables, total);
  }

  /** The operands in the order of the parameters, with the defaults of those left out. */
  static @Nullable List<Expression> arranged(Overload row, List<Expression> written, Types types) {
    int positional = 0;
    while (positional < written.size() && !(written.get(positional) instanceof NamedArgument)) {
      positional++;
    }
    if (!row.takes(written.size())) {
      return null;
    } else if (positional == written.size() && positional >= row.parameters().size()) {
      return written;
    }
    List<Expression> operands = new ArrayList<>(written.subList(0, positional));
    List<Expression> named = new ArrayList<>(written.subList(positional, written.size()));
    for (Overload.Parameter parameter :
        Util.skip(row.parameters(), Math.min(positional, row.parameters().size()))) {
      Expression given =
          named.stream()
              .filter(
                  each ->
                      each instanceof NamedArgument argument
                          && argument.name().equalsIgnoreCase(parameter.name()))
              .findFirst()
              .orElse(null);
      if (given != null) {
        named.remove(given);
        operands.addAll(given.children());
      } else if (parameter.otherwise() != null) {
        operands.addAll(CallSite.leaf(parameter.otherwise(), written, types));
      } else if (!parameter.repeats()) {
        return null;
      }
    }
    return named.isEmpty() ? operands : null;
  }

  /** Each variable is the common type of all that stand for it. */
  private static @Nullable Map<String, RelDataType> variables(
      Overload row, List<Expression> operands, TableTyper typer) {
    Map<String, List<RelDataType>> offers = new HashMap<>();
    for (int i = 0; i < operands.size(); i++) {
      row.parameter(i).types().get(0).collect(operands.get(i).dataType(), offers);
    }
    Map<String, RelDataType> variables = new HashMap<>();
    for (Map.Entry<String, List<RelDataType>> offer : offers.entrySet()) {
      TypePattern variable = new TypePattern(offer.getKey(), null, List.of(), List.of(), false);
      RelDataType common = typer.conversions().common(offer.getValue(), typer.types());
      RelDataType type =
          common == null || variable.admits(common) ? common : variable.fallback(typer.types());
      if (common == null || type == null) {
        return null;
      }
      variables.put(offer.getKey(), typer.types().withNullability(type, common.isNullable()));
    }
    return variables;
  }
}
