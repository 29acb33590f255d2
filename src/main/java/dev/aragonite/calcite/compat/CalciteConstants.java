package dev.aragonite.calcite.compat;

import com.google.common.collect.Sets;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;

/**
 * The operators and typing rules that Calcite declares. An object's class does not tell, since
 * Calcite's classes also wrap a host's rules.
 */
public final class CalciteConstants {
  private static final Set<Object> ALL = Sets.newIdentityHashSet();

  static {
    for (Class<?> holder :
        List.of(
            SqlStdOperatorTable.class,
            SqlLibraryOperators.class,
            SqlInternalOperators.class,
            ReturnTypes.class,
            OperandTypes.class)) {
      for (Field field : holder.getFields()) {
        try {
          if (Modifier.isStatic(field.getModifiers())) {
            ALL.add(field.get(null));
          }
        } catch (IllegalAccessException e) {
          throw new LinkageError(field.toString(), e);
        }
      }
    }
  }

  private CalciteConstants() {}

  public static boolean contains(Object operatorOrRule) {
    return ALL.contains(operatorOrRule);
  }
}
