package dev.aragonite.calcite.compat;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;

/** Handles on members that Calcite hides, or that only its later versions have. */
final class Reflection {
  private Reflection() {}

  static VarHandle field(Class<?> owner, String name) {
    try {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .unreflectVarHandle(owner.getDeclaredField(name));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Calcite has no field " + owner.getName() + "." + name, e);
    }
  }

  /** Sets a field, even a final one. */
  static MethodHandle setter(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return MethodHandles.lookup().unreflectSetter(field);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Calcite has no field " + owner.getName() + "." + name, e);
    }
  }

  /** A public method without parameters that gives a boolean; always false where it is missing. */
  static MethodHandle flag(Class<?> owner, String name) {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(owner, name, MethodType.methodType(boolean.class));
    } catch (ReflectiveOperationException e) {
      return MethodHandles.empty(MethodType.methodType(boolean.class, owner));
    }
  }

  /** What to throw for the failure of a handle, none of which declares an exception. */
  static RuntimeException unchecked(Throwable failure) {
    Throwables.throwIfUnchecked(failure);
    return new IllegalStateException(failure);
  }
}
