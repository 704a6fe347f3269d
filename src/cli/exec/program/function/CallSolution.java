import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Calls a Foobar solution with the scan on standard input. It takes a prefix and class names. */
public class CallSolution {
    public static void main(String[] arguments) throws Throwable {
        List<boolean[]> rows = new ArrayList<>();
        for (Scanner input = new Scanner(System.in); input.hasNext(); ) {
            String text = input.next();
            boolean[] row = new boolean[text.length()];
            for (int x = 0; x < row.length; x++) {
                row[x] = text.charAt(x) == 'O';
            }
            rows.add(row);
        }
        PrintStream out = System.out;
        Object result = call(find(arguments), rows.toArray(new boolean[0][]));
        out.println();
        out.print(arguments[0]);
        out.println(result);
        // Threads that the solution has left running must not keep us waiting.
        System.exit(0);
    }

    static Method find(String[] arguments) throws ReflectiveOperationException {
        for (String name : new String[] {"solution", "answer"}) {
            for (int i = 1; i < arguments.length; i++) {
                Class<?> type = Class.forName(arguments[i], false, CallSolution.class.getClassLoader());
                try {
                    return type.getDeclaredMethod(name, boolean[][].class);
                } catch (NoSuchMethodException absent) {
                    // It may be in another class.
                }
            }
        }
        throw new NoSuchMethodException("no class has solution(boolean[][]) or answer(boolean[][])");
    }

    static Object call(Method method, boolean[][] scan) throws Throwable {
        Object owner = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            owner = constructor.newInstance();
        }
        method.setAccessible(true);
        try {
            return method.invoke(owner, (Object) scan);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
