"""Model-labelled cases written after the rules, which were not tuned on them. See redaction_cases.

The model that wrote them knew the rules, having worked on them. A case that failed at first and was
mended later goes in `MENDED`, and still counts as a miss, so that the figure stays that of the
first run.
"""

MENDED = (
    "My password used to be ‹V›.",
    "Both of them use the same password, ‹V›.",
    "Пин-код от карты ‹N›",
)

HELD_OUT_SECRETS = r"""
Checkout is at 10. The password for the upstairs router is ‹V›, and towels are in the hall.
fyi the hulu password is ‹Buttercup› now
Dad's laptop password: ‹Fishing1957›
I've changed our Spotify password to ‹V› so the kids can't get in.
Your account was created. Username: bkoch Temporary password: ‹V›
The attachment is encrypted; the password is ‹V›.
School portal pw: ‹!Apples2025›
New password (since June) = ‹V›
Guest Wi-Fi password is "‹sunny side up›".
To open the spreadsheet, type the password ‹V› when asked.
bios password - ‹W›
Password: ‹$parrow_Hawk7›
Password: ‹[Falcon]2020›
password: ‹Nullarbor88›
password: ‹Todos#Santos4›
Password: ‹crème-brûlée-9›
Password: ‹7%gT;w(Lq2^x›
Password: ‹purple tractor window salad›
My password used to be ‹V›.
Both of them use the same password, ‹V›.
The kids' tablet passcode is ‹N›.
Amex PIN - ‹N›
The code for the side gate is ‹«d6»›, then press enter.
Key safe code: ‹N›
‹«d6»› is your Example verification code.
Luggage lock combination is ‹N›
GPG passphrase: ‹lamp river cloud seven›
Trezor recovery seed:⏎‹S›
2FA backup codes: ‹«d8»› ‹«d8»› ‹«d8»› ‹«d8»›
**Root password**⏎`‹V›`
- VPN⏎  - user: bkoch⏎  - password: ‹V›
| Device | IP | Admin password |⏎|---|---|---|⏎| NAS | 10.0.0.5 | ‹V› |
"Title","Username","Password"⏎"Bank","bkoch","‹V›"
RABBITMQ_DEFAULT_PASS=‹V›
NEXTAUTH_SECRET=‹«b43»=›
GF_SECURITY_ADMIN_PASSWORD: ‹W›
export CLOUDFLARE_API_TOKEN=‹«w40»›
{"smtp": {"user": "bot", "pass": "‹V›"}}
ansible_become_password: "‹V›"
<ConnectionPassword>‹V›</ConnectionPassword>
storePassword '‹V›'
admin_password = "‹V›"  # terraform
CREATE USER 'wp'@'localhost' IDENTIFIED WITH mysql_native_password BY '‹V›';
Driver={ODBC Driver 18};Server=db;Uid=sa;Pwd=‹V›;
mssql+pyodbc://sa:‹V›@db/shop
rtsp://admin:‹V›@192.168.1.20:554/stream1
pg.internal:5432:*:reporter:‹V›
machine imap.example.org⏎login bkoch⏎password ‹V›
$link = mysql_connect('127.0.0.1', 'wp', '‹V›');
mongosh -u root -p ‹V› --authenticationDatabase admin
unzip -P ‹V› payslips.zip
gpg --batch --passphrase ‹V› -d notes.gpg
curl -H 'Authorization: Bearer ‹K›' https://api.example.com/me
https://api.example.com/data?format=json&api_key=‹K›
X-Vault-Token: ‹hvs.«w60»›
The deploy key is ‹ghs_«a36»›, valid for an hour.
test with ‹sk_test_«a24»›
‹xoxp-«d12»-«d12»-«d13»-«h32»›
‹sk-svcacct-«w100»›
‹shpss_«h32»›
‹glsa_«a32»_«h8»›
token=‹J›
‹-----BEGIN ENCRYPTED PRIVATE KEY-----⏎«b64»⏎«b40»⏎-----END ENCRYPTED PRIVATE KEY-----›
Das neue Passwort für den Drucker lautet ‹V›.
Voici le mot de passe : ‹V›
La nueva contraseña es ‹V›, no la compartas.
Senha do banco: ‹«d6»›
Новый пароль: ‹V›
Пин-код от карты ‹N›
路由器管理员密码：‹V›
初期パスワードは「‹V›」です。
임시 비밀번호는 ‹V› 입니다.
Wachtwoord wifi: ‹Zonnebloem›
Hasło: ‹Żubr2024!›
Mastercard (‹«C52:16»›), expires 09/28
Card number:⏎‹«C37:15»›
Her SSN is ‹219-09-9999›.
The form lists ‹219-09-9999› as his taxpayer number.
Office alarm code⏎‹«d6»›
Dropbox password⏎‹V›
"""

HELD_OUT_LOOKALIKES = r"""
Never send a password by email.
The password is only needed once.
Your password is about to expire.
The password is checked against a list of breaches.
The admin password is rotated monthly.
My password is embarrassing.
The password is identical on both machines.
A leaked password is dangerous.
Remembering a password is painful.
Password: will follow by text
Password: on the sticker
Password requirements: 12+ characters, one symbol
Password expiry: 2026-01-31
Email⏎Password⏎Create account
New password⏎Repeat new password
Password updated successfully.
Top 10 password myths of 2025
The PIN is sent in a separate letter.
Connect pin 12 to ground.
The door code changes every 30 days.
Discount code: WINTER25
The error code is 0x80070005.
Season pass: 2025/26
The secret is good butter.
Each token is about 4 characters.
The API key is shown only once.
Write your seed phrase on paper and keep it away from any camera or phone.
password = kwargs.pop("password", None)
password: Yup.string().required(),
this.password = dto.password;
func Login(user string, password string) error {
password_hash = bcrypt.hashpw(password, salt)
const token = await getToken();
secret_key: ${SECRET_KEY:?missing}
REDIS_PASSWORD=<set in vault>
api_key = "YOUR-KEY-HERE"
"passwordMinLength": 10
passwordSecretRef: postgres-credentials
psycopg2.connect(dsn, cursor_factory=DictCursor)
DriverManager.getConnection(url, user, password);
mysql://root:<password>@localhost/wp
curl -H "Authorization: Bearer ${API_TOKEN}"
tar -xpf backup2.tar
psql -p 5433 -U app2 shop
Das Passwort ist zu kurz.
Votre mot de passe est trop simple.
La contraseña debe tener 8 caracteres.
Пароль не подходит.
密码已过期，请重新设置。
パスワードは定期的に変更してください。
비밀번호가 일치하지 않습니다.
Merged in «h40»
request id «h8»-«h4»-«h4»-«h4»-«h12»
created_at: 1735100000000
Parcel 4000 1234 5678 9012
Spare part no. 219-09-9999
Flight LH4711, seat 23A, gate B44
sk-telecom-annual-report-2024-summary
ssh-rsa AAAAB3NzaC1yc2E«b120» bkoch@laptop
Wi-Fi: 866Mbps on channel 36
"""
