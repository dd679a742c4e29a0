public class K {
    static void kernel(float[][] grid, float[] bias) {
        for (int y = 0; y < grid.length; y++) {
            float[] row = grid[y];
            for (int x = 0; x < bias.length; x++) {
                row[x] += bias[x];
            }
        }
    }

    public static void main(String[] args) {
        float[][] grid = new float[96][96];
        float[] bias = new float[96];
        for (int round = 0; round < 6000; round++) {
            kernel(grid, bias);
        }
    }
}
