/** The teacher's class, which calls the student's method. */
public class Driver {
    public static void main(String[] args) {
        Towers.solve(Integer.parseInt(args[0]), "A", "B", "C");
    }
}
