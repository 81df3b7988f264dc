package weir;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.Slice;
import java.util.Set;
import org.junit.jupiter.api.Test;
import weir.action.ActionService;
import weir.action.TrustedMappings;
import weir.action.journal.Journal;
import weir.capacity.ReviewReader;
import weir.db.Database;
import weir.db.Transaction;
import weir.health.Doctor;
import weir.history.Backfill;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.monitor.Monitor;

class ArchitectureTest {
    private static final JavaClasses WEIR = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("weir");

    private static final DescribedPredicate<JavaClass> INTERNALS = JavaClass.Predicates.belongToAnyOf(
            QueueConnection.class,
            MappedQueue.class,
            MappedTable.class,
            Database.class,
            Transaction.class,
            Monitor.class,
            Journal.class,
            TrustedMappings.class,
            ActionService.class,
            Doctor.class,
            ReviewReader.class,
            Backfill.class);

    /** A reader's constructor, or a getter that would lead a front past the service. */
    private static final DescribedPredicate<JavaCall<?>> TAKES_INTERNALS = DescribedPredicate.describe(
            "takes or returns one of them",
            call -> INTERNALS.test(call.getTarget().getRawReturnType())
                    || call.getTarget().getRawParameterTypes().stream().anyMatch(INTERNALS));

    @Test
    void javaFxStaysInTheWindow() {
        noClasses()
                .that()
                .resideOutsideOfPackage("weir.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..")
                .because("the command line must run with no display")
                .check(WEIR);
    }

    @Test
    void theFrontsDoNotTalkToTheDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage("weir.ui..", "weir.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "org.jdbi..", "org.postgresql..", "com.zaxxer..")
                .because("both must get the same answers from the same services")
                .check(WEIR);
    }

    @Test
    void theFrontsGetOnlyTheService() {
        noClasses()
                .that()
                .resideInAnyPackage("weir.ui..", "weir.cli..")
                .should()
                .dependOnClassesThat(INTERNALS)
                .orShould()
                .callCodeUnitWhere(TAKES_INTERNALS)
                .because("rules are enforced in the service, once for both fronts")
                .check(WEIR);
    }

    @Test
    void theFrontsDoNotKnowEachOther() {
        slices().matching("weir.(*)..")
                .that(DescribedPredicate.describe(
                        "are fronts", (Slice slice) -> Set.of("ui", "cli").contains(slice.getNamePart(1))))
                .should()
                .notDependOnEachOther()
                .check(WEIR);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("weir.(**)").should().beFreeOfCycles().check(WEIR);
    }
}
