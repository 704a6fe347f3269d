import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Calls a Foobar solution with each scan that comes as a line on standard input. It takes a prefix for
 * the results, and class names. This runs in Java 8 and later.
 */
public class CallSolution {
    public static void main(String[] arguments) {
        BufferedReader scans = new BufferedReader(new InputStreamReader(System.in));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        PrintStream out = System.out;
        try {
            for (String line = scans.readLine(); line != null; line = scans.readLine()) {
                Object result = call(find(arguments), scan(line));
                out.print("\n" + arguments[0] + result + "\n");
                out.flush();
            }
        } catch (Throwable thrown) {
            thrown.printStackTrace();
            // Threads that the solution has left running must not keep us waiting.
            System.exit(1);
        }
    }

    static boolean[][] scan(String line) {
        String[] rows = line.trim().split(" ");
        boolean[][] scan = new boolean[rows.length][rows[0].length()];
        for (int y = 0; y < scan.length; y++) {
            for (int x = 0; x < scan[y].length; x++) {
                scan[y][x] = rows[y].charAt(x) == 'O';
            }
        }
        return scan;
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
