"""Model-labelled cases written after the rules, which were not tuned on them. See redaction_cases.

The same model wrote the rules. A case that failed at first and was mended later goes in `MENDED`,
and still counts as a miss, so that the figure stays that of the first run.
"""

MENDED = (
    "Email password⏎‹V›⏎⏎personal",
    "<keyMaterial>‹V›</keyMaterial>",
    "Tu contraseña temporal es ‹V›.",
    "Wi-Fi: 300Mbps / 50Mbps",
    "fn verify(password: &[u8]) -> bool {",
)

HELD_OUT_SECRETS = r"""
Cabin notes: the wifi is Pinewood and its password is ‹V›.
Mum's iPad passcode: ‹«d6»›
hey, disney+ password is ‹V› (don't add profiles)
Printer admin password — ‹V›
The password on the old laptop was ‹V›
For the record, my bank password is ‹V›.
We rotated the staging password to ‹V› on Monday.
Temporary password (valid 24h): ‹V›
Your initial password will be ‹V›.
PASSWORD FOR GUESTS: ‹V›
Library card PIN is ‹N›, renew in June
The alarm PIN is ‹«d6»› and the dog is friendly.
Garage keypad code - ‹N›
Storage unit padlock code: ‹N›
Your Example Bank security code is: ‹«d6»›
new wifi pw: ‹W›
backup drive passphrase: ‹«W» «W» «W» «W» «W»›
Sign in with username anna and password ‹V›.
The vault's master password is "‹V›".
Password for the tax PDF is ‹V› as usual
router login: admin / ‹V›
Hotel wifi⏎Network: Seaview⏎Password: ‹W›
Email password⏎‹V›⏎⏎personal
NAS admin password⏎⏎‹V›
* __Password__: ‹V›
- [ ] change password: ‹V›
> **PIN**: ‹N›
1. Join Guest5G⏎2. Enter the password ‹V›⏎3. Accept the terms
#### Database password⏎⏎```text⏎‹V›⏎```
| Device | IP | Login | Password |⏎|---|---|---|---|⏎| Switch | 10.0.0.2 | admin | ‹V› |
| Env | DB password |⏎|---|---|⏎| dev | ‹V› |⏎| prod | ‹V› |
Title,URL,Username,Password,Notes⏎Shop,https://shop.example,anna,‹V›,"gift, cards"
hostname;username;password⏎fw1;root;‹V›
Account⇥Password⏎Gym⇥‹V›
<li><strong>Password:</strong> ‹V›</li>
RABBITMQ_DEFAULT_PASS=‹V›
GF_SECURITY_ADMIN_PASSWORD: "‹V›"
MINIO_SECRET_KEY=‹K›
export CLOUDFLARE_API_TOKEN=‹«w40»›
TWILIO_AUTH_TOKEN=‹«h32»›
DD_API_KEY=‹«h32»›
OAUTH_CLIENT_SECRET='‹«w36»›'
ansible_become_pass: ‹V›
keyPassword=‹V›
mail.smtp.password = ‹V›
"ConnectionString": "Host=db;Username=app;Password=‹V›"
{"credentials":{"login":"anna","passwd":"‹V›"}}
{"data": {"sessionToken": "‹«a64»›"}}
[smtp]⏎user = "anna"⏎password = "‹V›"
stringData:⏎  api-token: ‹K›
<server><id>repo</id><password>‹V›</password></server>
<Connection User="sa" Pwd="‹V›" />
<keyMaterial>‹V›</keyMaterial>
let dbPassword = "‹V›";
PASSWORD = b"‹V›"
conn = psycopg.connect(dbname="a", user="b", password='‹V›')
props.put("password", "‹V›");
config.secret_key = "‹«h64»›"
Password:  "‹V›",
GRANT ALL ON app.* TO 'app'@'%' IDENTIFIED BY '‹V›';
alter role app with password '‹V›';
insert into accounts (id, email, password) values (7, 'a@example.com', '‹V›');
sqlserver://sa:‹V›@db:1433?database=app
rtsp://admin:‹V›@192.0.2.7/stream1
HTTPS_PROXY=http://anna:‹V›@proxy.example.com:3128
https://api.example.com/v2/items?limit=5&api_token=‹K›
wss://example.com/socket?auth=‹K›
curl -H 'X-Auth-Key: ‹«h37»›' https://example.com
curl -k -u admin:‹V› https://example.com/api
mongosh --host db -u root -p ‹V›
mariadb -h db -uapp -p‹V› shop
7z a -p‹V› backup.7z docs
helm install db chart --set auth.rootPassword=‹V›
wget --user=anna --password ‹V› https://example.com/f
sqlcmd -S db -U sa -P '‹V›'
api-key: ‹«h32»›
Authorization: Bearer ‹J›
Ocp-Apim-Subscription-Key: ‹«h32»›
Ledger recovery phrase (24 words)⏎‹«S» «S»›
wallet mnemonic: ‹S›
Your backup codes are:⏎‹«d4» «d4»›⏎‹«d4» «d4»›⏎‹«d4» «d4»›⏎‹«d4» «d4»›
Dropbox recovery codes: ‹«l7»1› ‹«l8»› ‹«l8»›
Windows product key: ‹«u5»-«u5»-«u5»-«u5»-«u5»›
Authenticator setup key: ‹«u31»2›
Company card ‹«C53:16»›, expires 08/28
cc ‹4000 0566 5566 5556› cvv ‹«d3»›
Karte: ‹5105-1051-0510-5100›
Taxpayer SSN - ‹457-55-«d4»›
Dad's social security no. ‹457 55 «d4»›
Das neue Passwort vom Drucker: ‹V›
Zugangsdaten: anna / ‹V›
Voici le mot de passe : ‹V›
Tu contraseña temporal es ‹V›.
Sua nova senha: ‹V›
La mia password è ‹V›, non dirla a nessuno
Het wifi-wachtwoord is ‹V›
Ditt lösenord: ‹V›
Nowe hasło: ‹V›
Geçici şifreniz ‹V›
Ваш пароль: ‹V›
пароль от роутера ‹V›
Пароль до Wi-Fi: ‹V›
路由器管理员密码：‹V›
初始密码为‹V›，请及时修改
仮パスワード：‹V›
新しいパスワードは ‹V› です
임시 비밀번호: ‹V›
와이파이 비밀번호는 ‹V› 입니다
Mật khẩu wifi: ‹V›
كلمة السر هي ‹V›
Try this one: ‹sk-svcacct-«w90»›
ANTHROPIC=‹sk-ant-admin01-«w90»›
`‹ghs_«a36»›`
"‹glrt-«w26»›"
remote: ‹ghu_«a36»› rejected
id ‹AKIA«u16»› secret ‹«b40»›
‹xoxp-«d11»-«d11»-«d13»-«h32»›
‹sk_test_«a60»›,
‹nvapi-«w64»›
‹sbp_«h40»›
‹figd_«w40»›
‹PMAK-«h24»-«h34»›
‹shpss_«h32»›
Cookie: jwt=‹J›
  key: |⏎    ‹-----BEGIN DSA PRIVATE«a0» KEY-----⏎    «b64»⏎    -----END DSA PRIVATE KEY-----›
‹-----BEGIN ENCRYPTED PRIVATE«a0» KEY----- «b64» «b64» -----END ENCRYPTED PRIVATE KEY-----›
post to https://discordapp.com/api/webhooks/‹«d19»/«w68»› when done
https://chat.googleapis.com/v1/spaces/AAAA/messages?key=‹AIza«w35»›&token=‹«w43»%3D›
"""

HELD_OUT_LOOKALIKES = r"""
Reusing a password is risky, and a leaked password is forever.
The password is never sent over the network.
Your password is about to expire.
The admin password is randomly generated on first boot.
The root password is disabled on Ubuntu.
Her password was guessed within minutes.
The password is hashed with bcrypt before storage.
Our password policy is strict.
The guest password is rotated weekly.
This password is easy to remember.
The new password is identical to the old one.
I can't remember what the password is.
Ask the barista for the wifi password when you order.
NIST SP800-63B says a password need not expire.
Over 23000000 accounts used the same password in 2019.
World Password Day is 2 May.
Password security: a beginner's guide
Password tip: longer beats weirder
Password spraying: T1110.003
Step 3: choose a password
Password: choose one you have not used before
Password: same as the laptop
Password: (sent by text)
Password: will follow by phone
Passphrase: optional but recommended
Re: password reset for jsmith42
Subject: Your password expires in 5 days
Password⏎Minimum 12 characters
Password⏎Cancel⏎OK
Current password⏎New password⏎Save changes
Sign in⏎Email address⏎Password⏎Create account
Wifi password⏎I should print it for the guests.
Password ideas⏎Think of a sentence and take its first letters.
API key⏎Keys let scripts act on your behalf.
The secret is consistency.
Her secret is SPF50 every day.
Trade secret: see section 4.2
A token of thanks for 2024
Each token is roughly 4 characters.
The key to the shed is under the pot.
Key takeaway: revenue grew 12%
The pass was closed until 1900.
Backstage pass: sold out
The pin is 25mm long.
Connect pin 7 to ground.
Your PIN is never stored.
A PIN is 4-6 digits.
The dress code is smart-casual.
HTTP code: 5030
The door code changes monthly.
Discount code: AUTUMN15
Seed funding: 2500000 dollars
The recovery phrase should be written on paper and stored in two separate safe places at home.
Keep your backup codes in a drawer.
Login: via SSO
Wi-Fi: 300Mbps / 50Mbps
Das Passwort ist zu kurz.
Bitte Passwort eingeben:
Votre mot de passe est expiré.
La contraseña debe tener 8 caracteres.
Esqueceu a senha?
Неверный пароль, осталось 2 попытки
请输入6位密码
パスワードを再設定してください
비밀번호를 입력하세요
user.password = hash_password(raw)
this.password = options.password;
password = form.cleaned_data["password"]
def connect(host, port=5432, password=None):
const [password, setPassword] = useState("");
password: Joi.string().min(8).required()
password: Mapped[str] = mapped_column(String(128))
func Check(password string) error {
fn verify(password: &[u8]) -> bool {
$password = $_POST['password'];
token = jwt.encode(payload, key, algorithm="HS256")
api_key = load_key(path)
secret = base64.b32encode(raw)
headers["Authorization"] = f"Bearer {token}"
if len(password) < 12:
password_min_length: 14
password_encryption = scram-sha-256
PASSWORD_RESET_TIMEOUT = 259200
POSTGRES_PASSWORD_FILE: /run/secrets/pg
token_endpoint: /oauth2/v1/token
TOKEN_TTL=86400
password: "{{ lookup('env', 'PW') }}"
password: %DB_PASSWORD%
password = "<enter password>"
SMTP_PASSWORD=your-smtp-password
GITHUB_TOKEN=<personal access token>
OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxx
client_secret: CLIENT_SECRET
mysql://USER:PASSWORD@HOST/DB
redis://localhost:6379/0
curl -u <user>:<token> https://example.com
docker login -u anna --password-stdin
scp -P 2222 a.txt anna@example.com:backup2
cat /etc/passwd | grep anna1
| Parameter | Description |⏎|---|---|⏎| password | Secret used to connect |
| Attack | Password | Time |⏎|---|---|---|⏎| Brute force | 8 characters | 2 hours |
Invoice 4539 1488 0343 6468
Epoch 1712345678901234
EAN 4006381333931
Serial 555-12-3456
Ticket 457-55-5462 was closed
trace_id=«h32»
ETag: "«h32»"
md5 «h32»  image.iso
did:key:z6Mk«a44»
desk-booking-system-rollout-2025-plan
sk-SK is the Slovak locale
ghp_ is the prefix of classic tokens
data:image/png;base64,«b400»
"""
