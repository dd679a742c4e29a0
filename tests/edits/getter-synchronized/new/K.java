public class K {
    static long sink;

    static final class Account {
        int balance = 5;

        synchronized int balance() {
            return balance;
        }
    }

    static int kernel(Account[] accounts) {
        int total = 0;
        for (Account account : accounts) {
            total += account.balance();
        }
        return total;
    }

    public static void main(String[] args) {
        Account[] accounts = new Account[16];
        for (int i = 0; i < accounts.length; i++) {
            accounts[i] = new Account();
        }
        for (int round = 0; round < 30000; round++) {
            sink += kernel(accounts);
        }
    }
}
