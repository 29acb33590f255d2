package dev.aragonite.plan;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Stands where an operator was refused. It counts as resolved, so that analysis goes on, and has
 * one wildcard column, to which any name binds without a further error.
 */
@API(status = API.Status.STABLE)
public final class ErrorPlan extends LeafPlan {
  private final List<Attribute> columns =
      List.of(AttributeReference.of(DynamicRecordType.DYNAMIC_STAR_PREFIX, Types.ERROR));
  private final List<List<String>> names;
  private final @Nullable Diagnostic diagnostic;

  /**
   * Makes the operator.
   *
   * @param names the qualifiers under which the refused operator's columns were to be known
   */
  public ErrorPlan(Origin origin, List<List<String>> names, @Nullable Diagnostic diagnostic) {
    super(origin, NodeKind.ERROR.bit());
    this.names = names.isEmpty() ? List.of(List.of()) : names;
    this.diagnostic = diagnostic;
  }

  /** Replaces an operator, and answers to the names of the relations in it. */
  public static ErrorPlan replacing(LogicalPlan plan, @Nullable Diagnostic diagnostic) {
    List<List<String>> names = List.of();
    if (plan instanceof UnresolvedRelation relation) {
      names = List.of(relation.name());
    } else if (plan.childrenResolved()) {
      names = plan.inputScope().relations().stream().map(ScopedRelation::qualifiers).toList();
    }
    return new ErrorPlan(plan.origin(), names, diagnostic);
  }

  /** Whether an error has left the number of the operator's columns unknown. */
  public static boolean hidesColumnsOf(LogicalPlan plan) {
    return plan.contains(NodeKind.ERROR)
        && plan.output().stream()
            .anyMatch(column -> Types.isError(column.dataType()) && NameBinder.isWildcard(column));
  }

  public @Nullable Diagnostic diagnostic() {
    return diagnostic;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  @Override
  protected Scope deriveScope() {
    return names.stream().map(name -> Scope.of(name, columns)).reduce(Scope.EMPTY, Scope::plus);
  }
}
