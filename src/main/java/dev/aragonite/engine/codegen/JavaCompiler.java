package dev.aragonite.engine.codegen;

import com.google.common.base.Throwables;
import dev.aragonite.calcite.parse.DeepStack;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.calcite.util.Util;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.ClassLoaderIClassLoader;
import org.codehaus.janino.IClassLoader;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.UnitCompiler;
import org.codehaus.janino.util.ClassFile;

/**
 * Compiles generated code with Janino. Left to itself, Janino reads the library's classes by
 * reflection again for each unit, and searches the class path for each prefix of a qualified name;
 * here units take turns with descriptions of the library that are already loaded.
 */
public final class JavaCompiler {
  public static final String CLASS_NAME = "Baz";
  private static final ClassLoader LOADER = JavaCompiler.class.getClassLoader();

  /**
   * A description also gathers the array types of generated classes, so it is not kept for ever.
   */
  private static final int USES_OF_A_DESCRIPTION = 2_000;

  /** Janino's descriptions are not thread-safe: each is used by one compilation at a time. */
  private static final Queue<Library> IDLE = new ConcurrentLinkedQueue<>();

  private JavaCompiler() {}

  private record Library(IClassLoader classes, int uses) {}

  /** Finds its own classes first; asked first, the parent would search every jar for each. */
  private static final class GeneratedClasses extends ClassLoader {
    private final Map<String, byte[]> bytecode;

    GeneratedClasses(Map<String, byte[]> bytecode) {
      super(LOADER);
      this.bytecode = bytecode;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      byte[] bytes = bytecode.get(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
    }
  }

  /** A new class with these members. */
  public static <T> Class<? extends T> compile(Class<T> parent, String members) {
    String source =
        "public class %s %s %s {\n%s\n}"
            .formatted(
                CLASS_NAME,
                parent.isInterface() ? "implements" : "extends",
                parent.getCanonicalName(),
                unindented(members));
    // Janino's parser alone takes some five kilobytes of stack for each level of parentheses.
    Map<String, byte[]> classes = DeepStack.runPure(() -> bytecode(source));
    try {
      return new GeneratedClasses(classes).loadClass(CLASS_NAME).asSubclass(parent);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** A new object of a compiled class; what its fields throw as they are set is thrown on. */
  public static <T> T instantiate(Class<T> compiled) {
    try {
      return compiled.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw Util.throwAsRuntime(Util.causeOrSelf(e));
    }
  }

  /** Nearly half of the text is indentation; a string literal has no line break in it. */
  private static String unindented(String code) {
    return code.lines().map(String::stripLeading).collect(Collectors.joining("\n"));
  }

  private static Map<String, byte[]> bytecode(String source) {
    Library idle = IDLE.poll();
    Library library = idle == null ? new Library(new ClassLoaderIClassLoader(LOADER), 0) : idle;
    Map<String, byte[]> classes = new HashMap<>();
    Consumer<ClassFile> keep = file -> classes.put(file.getThisClassName(), file.toByteArray());
    try {
      Parser parser = new Parser(new Scanner(null, new StringReader(source)));
      new UnitCompiler(parser.parseAbstractCompilationUnit(), library.classes)
          .compileUnit(false, false, false, keep::accept);
    } catch (CompileException | InternalCompilerException | IOException e) {
      if (String.valueOf(Throwables.getRootCause(e).getMessage()).contains("64 KB")) {
        throw Refusals.limit("The code for one operator", "64 KB");
      }
      throw new IllegalStateException(e.getMessage(), e);
    }
    if (library.uses < USES_OF_A_DESCRIPTION) {
      IDLE.add(new Library(library.classes, library.uses + 1));
    }
    return classes;
  }
}
