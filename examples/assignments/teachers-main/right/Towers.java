public class Towers {
    static void solve(int n, String source, String spare, String target) {
        if (n == 0) return;
        solve(n - 1, source, target, spare);
        System.out.println("Take a disk from " + source + " to " + target + ".");
        solve(n - 1, spare, source, target);
    }
}
