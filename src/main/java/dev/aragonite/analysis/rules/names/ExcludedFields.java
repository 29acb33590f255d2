package dev.aragonite.analysis.rules.names;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.util.Util;

/** Takes fields out of structs, for {@code * EXCEPT (address.street)}. */
final class ExcludedFields {
  private ExcludedFields() {}

  static List<NamedExpression> without(
      List<NamedExpression> columns, List<UnresolvedAttribute> names, AnalysisContext context) {
    List<UnresolvedAttribute> unused = new ArrayList<>(names);
    List<NamedExpression> rest = new ArrayList<>();
    for (NamedExpression column : columns) {
      List<List<String>> paths = new ArrayList<>();
      for (UnresolvedAttribute name : names) {
        boolean qualified =
            name.parts().size() > 2
                && !column.qualifiers().isEmpty()
                && context.resolver().matches(Util.last(column.qualifiers()), name.parts().get(0));
        List<String> path = Util.skip(name.parts(), qualified ? 1 : 0);
        if (Types.isError(column.dataType())
            || (has(column, path, context)
                && paths.stream().noneMatch(other -> overlap(path, other, context)))) {
          unused.remove(name);
          paths.add(path);
        }
      }
      rest.add(
          paths.isEmpty() || Types.isError(column.dataType())
              ? column
              : pruned(column, paths, context));
    }
    unused.forEach(
        name ->
            context.report(ErrorClass.COLUMN_NOT_FOUND.at(name.origin(), name.qualifiedName())));
    return rest;
  }

  private static boolean overlap(List<String> one, List<String> other, AnalysisContext context) {
    return IntStream.range(0, Math.min(one.size(), other.size()))
        .allMatch(i -> context.resolver().matches(one.get(i), other.get(i)));
  }

  private static boolean has(NamedExpression value, List<String> path, AnalysisContext context) {
    return context.resolver().matches(value.name(), path.get(0))
        && (path.size() == 1
            || fieldsOf(value, context).stream()
                .anyMatch(field -> has(field, Util.skip(path), context)));
  }

  private static List<NamedExpression> fieldsOf(NamedExpression value, AnalysisContext context) {
    return value.dataType().isStruct()
        ? StarExpansion.fieldsOf(Alias.strip(value), value.origin(), context)
        : List.of();
  }

  /** Each path starts with the struct's own name. */
  private static NamedExpression pruned(
      NamedExpression struct, List<List<String>> paths, AnalysisContext context) {
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (NamedExpression field : fieldsOf(struct, context)) {
      List<List<String>> inner =
          paths.stream()
              .map(Util::skip)
              .filter(path -> context.resolver().matches(field.name(), path.get(0)))
              .toList();
      if (inner.stream().noneMatch(path -> path.size() == 1)) {
        names.add(field.name());
        values.add(Alias.strip(inner.isEmpty() ? field : pruned(field, inner, context)));
      }
    }
    return Alias.of(
        names.isEmpty()
            ? context.reject(
                struct,
                ErrorClass.INVALID_STAR,
                "EXCEPT leaves no fields of '" + struct.name() + "'")
            : CreateNamedStruct.named(struct.origin(), names, values),
        struct.name());
  }
}
