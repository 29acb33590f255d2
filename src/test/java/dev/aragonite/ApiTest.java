package dev.aragonite;

import static dev.aragonite.LayersTest.CLASSES;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apiguardian.api.API;
import org.junit.jupiter.api.Test;

/** The types that users may rely on are those of config/api.txt, and they name no other. */
class ApiTest {

  @Test
  void theMarkedTypesAreTheListedOnes() throws IOException {
    assertThat(
        CLASSES.stream()
            .filter(type -> isMarked(type, API.Status.STABLE))
            .map(JavaClass::getName)
            .sorted()
            .toList(),
        is(Files.readAllLines(Path.of("config/api.txt"))));
  }

  @Test
  void everythingElseIsMarkedInternalByItsPackage() {
    Set<String> unmarked = new TreeSet<>();
    for (JavaClass type : CLASSES) {
      if (!isMarked(type.getPackage(), API.Status.INTERNAL)) {
        unmarked.add(type.getPackageName());
      }
    }
    assertThat(unmarked, is(empty()));
  }

  @Test
  void noSignatureOfTheApiNamesAnInternalType() {
    Set<String> leaks = new TreeSet<>();
    for (JavaClass type : CLASSES) {
      if (isApi(type)) {
        List<JavaType> parents = new ArrayList<>(type.getInterfaces());
        type.getSuperclass().ifPresent(parents::add);
        parents.forEach(
            parent -> noteLeaks(type.getName(), parent.getAllInvolvedRawTypes(), leaks));
        for (JavaMember member : type.getMembers()) {
          if (isVisible(member) && !isMarked(member, API.Status.INTERNAL)) {
            noteLeaks(member.getFullName(), member.getAllInvolvedRawTypes(), leaks);
          }
        }
      }
    }
    assertThat(leaks, is(empty()));
  }

  private static void noteLeaks(String place, Set<JavaClass> named, Set<String> leaks) {
    for (JavaClass type : named) {
      if (type.getName().startsWith("dev.aragonite") && isVisible(type) && !isApi(type)) {
        leaks.add(type.getName() + " in " + place + "\n");
      }
    }
  }

  private static boolean isApi(JavaClass type) {
    return isVisible(type)
        && type.getEnclosingClass().map(ApiTest::isApi).orElse(isMarked(type, API.Status.STABLE));
  }

  private static boolean isVisible(HasModifiers element) {
    Set<JavaModifier> modifiers = element.getModifiers();
    return !modifiers.contains(JavaModifier.SYNTHETIC)
        && (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED));
  }

  private static boolean isMarked(HasAnnotations<?> element, API.Status status) {
    return element
        .tryGetAnnotationOfType(API.class)
        .filter(api -> api.status() == status)
        .isPresent();
  }
}
