package dev.aragonite.calcite.view;

import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Finds a view by name. Ask it before the catalog reader, which would validate the view. */
public final class ViewLookup {
  private final Prepare.CatalogReader reader;

  /** The schemas that a name without qualifiers is looked for in. */
  private @Nullable List<CalciteSchema> searchPath;

  /** Makes a lookup for one statement. */
  public ViewLookup(Prepare.CatalogReader reader) {
    this.reader = reader;
  }

  /**
   * The view that a name means on the reader's search path, or null if it means a table or nothing.
   */
  public @Nullable ViewDefinition find(List<String> name) {
    boolean caseSensitive = reader.nameMatcher().isCaseSensitive();
    String last = name.get(name.size() - 1);
    if (searchPath == null) {
      searchPath = schemasNamed(List.of());
    }
    List<CalciteSchema> schemas = name.size() == 1 ? searchPath : schemasNamed(Util.skipLast(name));
    for (int i = 0; i < schemas.size(); i++) {
      ViewMacros.Entry entry = ViewMacros.find(schemas.get(i), last, caseSensitive);
      if (entry != null) {
        // Tables come first, but asking for one may be a remote call, so it is done last.
        boolean hidden =
            schemas.subList(0, i + 1).stream()
                .anyMatch(schema -> schema.getTable(last, caseSensitive) != null);
        return hidden ? null : ViewMacros.definition(entry);
      }
    }
    return null;
  }

  private List<CalciteSchema> schemasNamed(List<String> qualifiers) {
    List<CalciteSchema> schemas = new ArrayList<>(2);
    CalciteSchema root = reader.getRootSchema();
    for (List<String> path : root == null ? List.<List<String>>of() : reader.getSchemaPaths()) {
      CalciteSchema schema =
          SqlValidatorUtil.getSchema(root, Nodes.concat(path, qualifiers), reader.nameMatcher());
      if (schema != null) {
        schemas.add(schema);
      }
    }
    return schemas;
  }
}
