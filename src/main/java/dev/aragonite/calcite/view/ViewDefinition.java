package dev.aragonite.calcite.view;

import dev.aragonite.tree.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view as its schema holds it: text that has not been analysed.
 *
 * @param schemaPath the default schema for the names in the text
 * @param modifiable true if the view must accept DML, false if it must not, and null if it does
 *     when its query allows
 */
public record ViewDefinition(
    List<String> qualifiedName, String sql, List<String> schemaPath, @Nullable Boolean modifiable) {
  public ViewDefinition {
    qualifiedName = List.copyOf(qualifiedName);
    schemaPath = List.copyOf(schemaPath);
  }

  /** The view as the origins of its nodes refer to it. */
  public Origin.ViewText text() {
    return new Origin.ViewText(String.join(".", qualifiedName), sql);
  }
}
