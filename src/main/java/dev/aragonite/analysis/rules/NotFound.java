package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.OuterScope;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.ScopedRelation;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.util.Util;

/** The errors for names that nothing has, each with the nearest name that would do. */
public final class NotFound {
  private NotFound() {}

  public static Diagnostic table(UnresolvedRelation relation, AnalysisContext context) {
    List<String> name = relation.name();
    return ErrorClass.TABLE_NOT_FOUND
        .at(relation.origin(), String.join(".", name))
        .withHelp(
            context.wantsSuggestions()
                ? Suggestions.didYouMean(Util.last(name), context.catalog().namesBeside(name))
                : null);
  }

  /** A qualifier that is not in the FROM clause. */
  public static Diagnostic relation(Origin origin, List<String> name, Scope scope) {
    List<String> known =
        scope.relations().stream()
            .map(ScopedRelation::qualifiers)
            .filter(qualifiers -> !qualifiers.isEmpty())
            .map(Util::last)
            .toList();
    String help = Suggestions.didYouMean(Util.last(name), known);
    return ErrorClass.TABLE_NOT_FOUND
        .at(origin, String.join(".", name))
        .withHelp(
            help != null || known.isEmpty()
                ? help
                : "The FROM clause has: " + String.join(", ", known) + ".");
  }

  public static Diagnostic column(UnresolvedAttribute name, Scope scope, AnalysisContext context) {
    Scope visible = scope;
    for (OuterScope outer = context.outerScope(); outer != null; outer = outer.parent()) {
      visible = visible.plus(outer.names());
    }
    List<ScopedRelation> relations =
        visible.relationsNamed(name.parts(), name.qualifiers().size(), context.resolver());
    if (relations.isEmpty() && !name.isSimple()) {
      return relation(name.origin(), name.qualifiers(), visible);
    }
    List<String> known =
        !context.wantsSuggestions()
            ? List.of()
            : relations.stream().flatMap(relation -> relation.index().names().stream()).toList();
    return ErrorClass.COLUMN_NOT_FOUND
        .at(name.origin(), name.qualifiedName())
        .withHelp(Suggestions.didYouMean(name.name(), known));
  }
}
