package dev.aragonite.calcite.view;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Finds a view by name. Ask it before the catalog reader, which would validate the view. */
public final class ViewLookup {
  private ViewLookup() {}

  /**
   * The view that a name means on the reader's search path, or null if it means a table or nothing.
   */
  public static @Nullable ViewDefinition find(Prepare.CatalogReader reader, List<String> name) {
    CalciteSchema root = reader.getRootSchema();
    if (root == null) {
      return null;
    }
    SqlNameMatcher matcher = reader.nameMatcher();
    String last = Util.last(name);
    List<CalciteSchema> searched = new ArrayList<>(2);
    for (List<String> path : reader.getSchemaPaths()) {
      CalciteSchema schema =
          SqlValidatorUtil.getSchema(root, Iterables.concat(path, Util.skipLast(name)), matcher);
      if (schema == null) {
        continue;
      }
      searched.add(schema);
      ViewMacros.Entry entry = ViewMacros.find(schema, last, matcher.isCaseSensitive());
      if (entry != null) {
        // Tables come first, but asking for one may be a remote call, so it is done last.
        boolean hidden =
            searched.stream().anyMatch(s -> s.getTable(last, matcher.isCaseSensitive()) != null);
        return hidden ? null : ViewMacros.definition(entry);
      }
    }
    return null;
  }
}
