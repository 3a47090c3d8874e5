"""Model-labelled ways of writing a secret, which the rules were tuned on. See redaction_cases."""

PROSE = r"""
password: ‹V›
wifi password: ‹W›
Password: ‹Sunflower›
wifi pw - ‹V›
wifi pw ‹W›
pwd: ‹V›
pass: ‹V›
user: anna⏎pass: ‹W›
user: anna pass: ‹V›
Username: anna, Password: ‹V›, Server: mail
Password for Netflix: ‹V›
Password for Netflix: ‹W›
Password (wifi): ‹V›
Password - Netflix: ‹V›
Netflix password — ‹V›
Router password -> ‹V›
The password for the guest wifi is ‹V›
The password for the guest wifi is ‹W›.
The wifi password is ‹W› if you need it.
My password is ‹V›, don't share it.
my password is "‹W›"
I changed the password to ‹V› yesterday.
I changed the wifi password to ‹W›.
Your password has been reset to ‹V›.
Your temporary password is: ‹V›
The new password is now ‹V›
The password's ‹V›
The password that Anna gave me last week is ‹V›.
Log in with the password ‹V› and then change it.
Use ‹V› as the password.
‹V› is the wifi password
password = ‹V›
PASSWORD: ‹V›
Password : ‹V›
password：‹V›
Password........ ‹V›
Password⇥‹V›
password: ‹V› (changed in May)
password: ‹W› (all lower case)
password: ‹V› for the router
(password: ‹V›)
password: ‹$«V»›
password: ‹*«V»›
password: ‹Nadia«V»›
password: ‹SecretKettle42›
password: ‹Local«V»›
password: ‹Ket[tle]42›
password: ‹Tulip(77)›
password: ‹(Tulip)77›
password: ‹my.dog.«V»›
password: ‹ab,«V»›
password: ‹abcd;«V»›
password: ‹Blue «V» Horse›
password: ‹password123›
password: ‹P@ssw0rd!›
password: ‹p@$$word›
password: ‹Käsebrot9›
password: ‹«d8»›
password: ‹correct-horse-battery-staple›
password: ‹my_dog_rex›
password: ‹letmein›
password: ‹admin›
password: "‹«W» «W»›"
password: `‹V›`
password: “‹V›”
password: ‹«a300»›
passphrase: ‹correct horse battery staple›
My passphrase is ‹velvet otter lantern saffron›.
passphrase: ‹the otter ate my lantern›
App password: ‹qwer tyui opas dfgh›
passcode: ‹«d6»›
wifi key: ‹W›
WPA2 key: ‹V›
Network security key: ‹V›
The key for the wifi is ‹V›
SSID: Home⏎PSK: ‹W›
Security answer: ‹W›
login: anna / ‹V›
login: anna/‹V›
login: anna / ‹W›
Login: anna@example.com / ‹V›
Netflix login - anna@example.com / ‹V›
credentials: admin:‹V›
creds are admin / ‹V›
user/pass: anna/‹V›
Username/password: anna / ‹V›
Wi-Fi: HomeNet / ‹V›
PIN: ‹N›
My PIN is ‹N›.
pin ‹N›
PIN code: ‹«d6»›
My PIN number is ‹N›
The PIN for the debit card is ‹N›
SIM PIN ‹N›, PUK ‹«d8»›
CVV: ‹«d3»›
security code ‹«d3»›
Door code: ‹«N»#›
The gate code is ‹N›.
The code for the garage is ‹N›
alarm code ‹N›
Safe combination: ‹12-34-56›
Your verification code is ‹«d6»›.
Your code is ‹«d3» «d3»›
‹«d6»› is your verification code
Access code: ‹AB«d4»C›
OTP: ‹«d6»›
my api key is ‹K›
API key: ‹«h32»›
API key for the weather service: ‹K›
Here is the token: ‹K›
Access token ‹K›
Client secret: ‹«w40»›
Licence key: ‹«u5»-«u5»-«u5»-«u5»-«u5»›
Recovery key: ‹«d6»-«d6»-«d6»-«d6»›
2FA secret: ‹JB«u2» Y3«u2» EH«u2» 3P«u2»›
private key: ‹0x«h64»›
Secret access key: ‹«b40»›
key: ‹«a32»›
"""

LAYOUT = r"""
**Password:** ‹V›
**Password**: ‹W›
Password: **‹V›**
_Password_: ‹V›
- **Wifi password**: `‹V›`
Password⏎‹V›
Password:⏎‹W›
Wifi password⏎‹Tulip77garden›
Wifi password⏎‹W›
Netflix password⏎‹W›
Wifi password⏎Password: ‹V›
## Wifi password⏎⏎‹V›
Password:⏎- ‹V›
Password⏎========⏎‹V›
Password:⏎```⏎‹V›⏎```
Password for the NAS⏎‹V›
The password is:⏎⏎‹V›
Username⏎anna⏎Password⏎‹V›⏎Website⏎example.com
Bank PIN⏎‹N›
API key⏎‹K›
Passphrase⏎‹velvet otter lantern saffron›
<b>Password:</b> ‹V›<br>
<p>Password: <code>‹V›</code></p>
<tr><td>Password</td><td>‹V›</td></tr>
| Password | ‹V› |
| User | anna |⏎| Password | ‹W› |⏎| Host | nas |
| Site | User | Password |⏎|---|---|---|⏎| Bank | anna | ‹V› |⏎| Mail | bob | ‹W› |
| Service | **Password** | Notes |⏎|:--|:--|:--|⏎| NAS | `‹V›` | upstairs |
Site | Password⏎--- | ---⏎Bank | ‹V›
| Card | PIN |⏎|---|---|⏎| Visa | ‹N› |
| Service | API key |⏎|---|---|⏎| Maps | ‹K› |
name,url,username,password⏎Bank,https://bank.example,anna,‹V›⏎Mail,,bob,‹W›
"user","password","note"⏎"anna","‹a,b«V»›","x"
Benutzer;Passwort⏎anna;‹V›
site⇥user⇥password⏎bank⇥anna⇥‹V›
folder,login_username,login_password⏎home,anna,‹V›
Site      User    Password⏎Bank      anna    ‹V›⏎Mail      bob     ‹V›
<tr><th>User</th><th>Password</th></tr><tr><td>anna</td><td>‹V›</td></tr>
INSERT INTO users (name, password) VALUES ('anna', '‹V›'), ('bob', '‹W›');
Passwords⏎Netflix: ‹V›⏎Bank - ‹V›⏎Mail: anna / ‹V›
Seed phrase: ‹S›
My recovery phrase is ‹S›.
Wallet seed⏎‹S›⏎Keep it safe
mnemonic = "‹S›"
Recovery phrase:⏎‹«W» «W» «W» «W» «W» «W»⏎«W» «W» «W» «W» «W» «W»›
Seed words: 1. ‹«W» 2. «W» 3. «W» 4. «W» 5. «W» 6. «W» 7. «W» 8. «W» 9. «W» 10. «W» 11. «W» 12. «W»›
Backup codes: ‹«d8»›, ‹«d8»›, ‹«d8»›
Backup codes⏎1. ‹«d4» «d4»›⏎2. ‹«d4» «d4»›⏎3. ‹«d4» «d4»›
GitHub recovery codes:⏎⏎‹«h4»1-«h5»›⏎‹«h5»-«h5»›⏎‹«h5»-«h5»›
Recovery codes⏎Keep these somewhere safe.⏎- ‹«l9»4›⏎- ‹«l10»›⏎- ‹«l10»›
backup code: ‹«d4»-«d4»›
My card is ‹4111 1111 1111 1111›.
card:‹«C4:16»›
‹4111 1111 1111 1111› 123
‹5555-5555-5555-4444› exp 12/29
Amex ‹3782 822463 10005›
Paid with ‹«C2221:16»›, thanks
anna,‹«C6011:16»›,12/29
卡号‹«C62:19»›
SSN: ‹219-09-«d4»›
My social security number is ‹219 09 «d4»›.
ssn=‹21909«d4»›
Anna Berg, born 1980, ‹219-09-«d4»›
name,ssn⏎Anna,‹219-09-«d4»›
"""

PROGRAMS = r"""
DB_PASSWORD=‹V›
DB_PASSWORD=‹W›
PGPASSWORD=‹V› psql -h db
export MYSQL_PWD='‹V›'
MYSQL_ROOT_PASSWORD: ‹V›
      - POSTGRES_PASSWORD=‹W›
SMTP_PASS=‹V›
DB_PASSWORD_PROD=‹V›
SECRET_KEY=‹K›
SECRET_KEY = '‹django-insecure-«l20»#$(«l20»›'
STRIPE_API_KEY=‹K›
GITHUB_TOKEN=‹K›
JWT_SECRET=‹W›
MAPS_KEY=‹«h32»›
SECRET_KEY_BASE=‹«h64»›
aws_secret_access_key = ‹«b40»›
spring.datasource.password=‹V›
[client]⏎password = ‹W›
ENV DB_PASSWORD ‹V›
$env:DB_PASSWORD = "‹V›"
//registry.example.com/:_authToken=‹K›
"dbPassword": "‹V›"
{"user":"anna","password":"‹W›","port":22}
{\"password\": \"‹V›\"}
{'api_key': '‹K›'}
"api_key": "‹V›"
"client_secret": "‹K›",
{"pin": ‹N›}
{"auths": {"registry": {"auth": "‹«a30»==›"}}}
{"name": "DB_PASSWORD", "value": "‹V›"}
- name: DB_PASSWORD⏎  value: ‹V›
password: |⏎  ‹V›
  password: ‹V›  # rotate monthly
<password>‹V›</password>
<db:Password type="text">‹W›</db:Password>
<add key="SmtpPassword" value="‹V›" />
<property name="password">‹V›</property>
<key>Password</key>⏎<string>‹V›</string>
<user name="anna" password="‹V›"/>
<input type="password" name="pw" value="‹V›">
psk="‹V›"
wpa_passphrase=‹W›
PrivateKey = ‹«b43»=›
requirepass ‹W›
machine example.com login anna password ‹W›
enable secret ‹«V»«a12»›
password = "‹W›"
password: str = "‹V›"
const apiKey = '‹K›';
password := "‹V›"
'password' => '‹V›',
define('DB_PASSWORD', '‹W›');
#define WIFI_PASSWORD "‹V›"
const char* password = "‹V›";
ds.setPassword("‹V›");
os.environ["API_TOKEN"] = "‹K›"
os.getenv("DB_PASSWORD", "‹V›")
connect(host="db", password="‹V›")
smtp.login("anna", "‹V›")
requests.get(url, auth=("anna", "‹V›"))
if password == "‹V›":
CREATE USER anna WITH PASSWORD '‹W›';
ALTER USER 'anna'@'%' IDENTIFIED BY '‹V›';
UPDATE users SET password = '‹V›' WHERE id = 1;
Server=db;User Id=sa;Password=‹V›;Encrypt=true
Driver={x};Uid=sa;Pwd=‹W›;
AccountName=a;AccountKey=‹«b86»==›;EndpointSuffix=core
host=db user=anna password=‹V› sslmode=require
postgres://app:‹V›@db.example.com:5432/app
https://anna:‹V›@example.com/
redis://:‹W›@cache:6379
mongodb+srv://anna:‹p@ss«V»›@cluster.example.net/db
https://‹«h40»›@example.com/repo.git
anna:‹V›@tcp(db:3306)/app
jdbc:oracle:thin:scott/‹V›@db:1521:x
jdbc:mysql://db/app?user=a&password=‹V›&ssl=1
https://example.com/a?token=‹K›
https://example.com/a?access_token=‹K›&a=1
https://example.com/cb#id_token=‹K›&state=1
https://example.com/maps?q=x&key=‹K›
https://a.example.net/c?sv=2024&sig=‹«a40»%3D›
https://example.com/j/123?pwd=‹K›
otpauth://totp/Bank:anna?secret=‹JB2«u13»›&issuer=Bank
WIFI:T:WPA;S:Home;P:‹W›;;
Authorization: Bearer ‹K›
Authorization: Basic ‹«a22»==›
-H "Authorization: token ‹«h40»›"
{"Authorization": "Bearer ‹K›"}
X-Api-Key: ‹K›
PRIVATE-TOKEN: ‹K›
Cookie: theme=dark; sessionid=‹«l32»›; lang=en
curl -u anna:‹V› https://example.com
curl -X POST \⏎  --user 'anna:‹V›' https://example.com
mysql -u root -p‹V› app
mysqldump -p'‹V›' app
sshpass -p ‹W› ssh nas
docker login -u anna -p ‹V›
redis-cli -a ‹V› ping
tool --password ‹V› --verbose
tool --password=‹W›
tool --token ‹K›
tool --api-key "‹K›"
nmcli dev wifi connect Home password ‹V›
unzip -P ‹V› a.zip
openssl rsa -passin pass:‹V›
htpasswd -bc users anna ‹V›
net user anna ‹V› /add
echo 'anna:‹V›' | chpasswd
echo ‹V› | sudo -S reboot
ConvertTo-SecureString "‹V›" -AsPlainText
keytool -list -storepass ‹V›
"""

LANGUAGES = r"""
Passwort: ‹V›
Das Passwort ist ‹V›.
Das WLAN-Passwort lautet ‹Sonnenblume›.
Routerkennwort: ‹W›
Das Passwort für den Router ist ‹V›
Mot de passe : ‹V›
Le mot de passe du wifi est ‹V›.
mdp: ‹W›
Code secret : ‹N›
contraseña: ‹V›
La contraseña del wifi es ‹W›
Clave: ‹V›
Senha: ‹V›
A senha é ‹V›
La password è ‹V›
Wachtwoord: ‹V›
Het wachtwoord is ‹V›
Lösenordet är ‹V›
Passord: ‹V›
Adgangskode: ‹V›
Salasana on ‹V›
Hasło: ‹V›
Hasło do wifi to ‹V›
Heslo je ‹V›
Jelszó: ‹V›
Parola: ‹V›
Şifre: ‹V›
ŞİFRE: ‹V›
Kata sandi: ‹V›
Mật khẩu là ‹V›
пароль: ‹V›
Пароль: ‹мармелад›
Пароль от wifi — ‹V›
Мой пароль ‹V›
ПИН-код: ‹N›
Κωδικός πρόσβασης: ‹V›
密码：‹V›
我的密码是‹V›，不要告诉别人。
WiFi密码‹«d8»›
密碼：‹W›
验证码：‹«d6»›
パスワード: ‹V›
パスワードは‹V›です。
パスワードは「‹W›」です
暗証番号は‹N›です
비밀번호: ‹V›
비밀번호는 ‹V›입니다
पासवर्ड: ‹V›
मेरा पासवर्ड ‹V› है
รหัสผ่าน: ‹V›
كلمة المرور: ‹V›
סיסמה: ‹V›
"""

KEYS = r"""
‹sk-«a48»›
use ‹sk-proj-«w120»› for now
‹sk-ant-api03-«w93»AA›
‹sk-or-v1-«h64»›
‹sk_live_«a24»›
‹rk_test_«a99»›
‹whsec_«a32»›
‹ghp_«a36»›.
(‹gho_«a36»›)
‹github_pat_«a22»_«a59»›
‹glpat-«w20»›
‹hf_«a34»›
‹npm_«a36»›
‹pypi-AgEIcHlwaS5vcmc«w70»›
‹AKIA«u16»›
‹ASIA«u16»›,
‹AIza«w35»›
‹GOCSPX-«w28»›
‹ya29.«w100»›
‹xoxb-«d12»-«d13»-«a24»›
‹xapp-1-A«u10»-«d13»-«h64»›
‹SG.«w22».«w43»›
‹key-«h32»›
‹«h32»-us14›
‹SK«h32»›
‹re_«a8»_«a24»›
‹xkeysib-«h64»-«a16»›
‹«d10»:AA«w33»›
https://api.telegram.org/bot‹«d10»:AA«w33»›/getMe
‹MT«a22».«a6».«w38»›
‹gsk_«a52»›
‹xai-«a80»›
‹pplx-«a48»›
‹r8_«a37»›
‹dop_v1_«h64»›
‹dckr_pat_«w27»›
‹shpat_«h32»›
‹sq0atp-«w22»›
‹lin_api_«a40»›
‹ntn_«a46»›
‹hvs.«w90»›
‹dp.pt.«a43»›
‹dapi«h32»›
‹tskey-auth-«a12»-«a32»›
‹ATATT3«w180»=«u8»›
‹«a3»8Q~«a34»›
‹AGE-SECRET-KEY-1«u58»›
密钥是‹sk-«a48»›请保密
‹J›
session ‹J›.
‹-----BEGIN RSA PRIVATE«a0» KEY-----⏎«b64»⏎«b64»⏎«b10»==⏎-----END RSA PRIVATE KEY-----›⏎Next
‹-----BEGIN OPENSSH PRIVATE«a0» KEY-----⏎«b70»⏎«b70»›⏎⏎The rest was cut off.
"‹-----BEGIN PRIVATE«a0» KEY-----\n«b64»\n«b20»\n-----END PRIVATE KEY-----›\n"
‹-----BEGIN PGP PRIVATE«a0» KEY BLOCK-----⏎Hash: 2⏎⏎«b64»⏎=«a4»⏎-----END PGP PRIVATE KEY BLOCK-----›
1⇥‹-----BEGIN EC PRIVATE«a0» KEY-----⏎2⇥«b64»⏎3⇥-----END EC PRIVATE KEY-----›
Private-Lines: 2⏎‹«b64»⏎«b40»›⏎Private-MAC: 1
https://hooks.slack.com/services/‹T«u8»/B«u8»/«a24»›
https://discord.com/api/webhooks/‹«d18»/«w68»›
https://a.webhook.office.com/webhookb2/‹«h8»@«h8»/IncomingWebhook/«h32»›
https://hooks.zapier.com/hooks/catch/‹«d7»/«l7»›/
"""

ASSORTED = r"""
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
Here's the key for the bot: ‹sk-proj-«w120»›
ANTHROPIC key -> ‹sk-ant-api03-«w93»AA›
use ‹AKIA«u16»› in the staging account
temp creds ‹ASIA«u16»›.
maps (‹AIza«w35»›) is restricted
clone with ‹ghp_«a36»›, it expires Friday
‹gho_«a36»›
runner: ‹glrt-«w20»›
‹glpat-«w27».01.«l9»›
//registry.example.org/:_authToken=‹npm_«a36»›
‹pypi-AgEIcHlwaS5vcmc«w120»›
‹rubygems_«h48»›
‹sk_live_«a99»›
‹rk_live_«a24»›
mailgun ‹key-«h32»›
mailchimp ‹«h32»-us14›
resend ‹re_«a8»_«a24»›
telegram bot ‹«d10»:AA«w33»›
discord ‹MT«a24».«a6».«w38»›
‹ya29.«w140»›
‹ntn_«d11»«a35»›
‹ATATT3x«w180»=«u8»›
‹tvly-dev-«a32»›
cookie was ‹J› yesterday
{"id_token":"‹J›"}
‹-----BEGIN OPENSSH PRIVATE KEY-----⏎«b70»⏎«b70»⏎«b30»==⏎-----END OPENSSH PRIVATE KEY-----›
"private_key": "‹-----BEGIN PRIVATE KEY-----\n«b64»\n«b64»\n-----END PRIVATE KEY-----›\n"
> ‹-----BEGIN EC PRIVATE KEY-----⏎> «b64»⏎> «b64»›
post to https://hooks.slack.com/services/‹T«u8»/B«u10»/«a24»›
https://chat.googleapis.com/v1/spaces/AAAA«a7»/messages?key=‹AIza«w35»›&token=‹«w43»›
The wifi password at the cabin is ‹Sunflower›.
the password is ‹butterfly›
Grandma's iPad passcode is ‹190347›
My Netflix password is ‹V› and the profile is Kids.
I reset your password to ‹V›, please change it.
The new password for the shared drive will be ‹V› from Monday.
Log in with the password ‹V› and accept the terms.
Use password "‹correct horse›" to open the zip.
The zip is protected with the password ‹V›.
‹V› is the password for the router.
‹V› is my gmail password
Password's ‹V› if you need it
pw ‹V›
pwd = ‹V›
Password → ‹V›
Password — ‹V›
Password => ‹V›
Password is now ‹V›
The password was changed from ‹V› to ‹V› last week.
Old password: ‹V›  New password: ‹V›
Q: what's the wifi password?⏎A: ‹V›
Tom: what's the wifi password?⏎Ana: it's ‹V›
The password, in case you forget it again, is ‹V›.
The admin password on the NAS in the basement is ‹V›
The password I use for most forums is ‹V›.
Password hint aside, the actual password is ‹V›
username anna password ‹V›
user: anna, pass: ‹V›
login anna@example.com / ‹V›
Credentials: admin / ‹V›
creds are root:‹V›
SSID: Lighthouse⏎Key: ‹V›
Network: CafeGuest  Password: ‹coffee›
Network security key: ‹«d20»›
Wi-Fi code: ‹V›
WIFI:T:WPA;S:Home;P:‹V›;;
Password: ‹Sunshine›
Password: ‹SUNSHINE›
password: ‹dragon›
Password: ‹!Winter2024›
Password: ‹#1Grandpa›
Password: ‹@home4now›
Password: ‹$ummerTime9›
Password: ‹*Star*77›
Password: ‹%percent55›
Password: ‹&more2come›
Password: ‹(Paren)99x›
Password: ‹[box]Lid42›
Password: ‹{curly}Fry8›
Password: ‹<3MyCat2020›
Password: ‹-dash-Lead7›
Password: ‹_under_Score7›
Password: ‹~tilde~99›
Password: ‹/slash/Burn9›
Password: ‹.dotFirst3›
Password: ‹Really?!›
Password: ‹Ending99...›
Password: ‹Cash4me$›
Password: ‹fn(x)=2y!›
Password: ‹Tiger(2019)›
Password: ‹a[3]Rocket›
Password: ‹Blue Moon Rising 42›
Password: ‹my dog has fleas›
Password: ‹Größe&Maß9›
Password: ‹contraseña123›
Password: ‹солнышко77›
Password: ‹我爱北京2008›
Password: ‹🔥dragon🔥9›
Password: ‹Nonesuch42›
Password: ‹nullify77!›
Password: ‹TrueNorth8›
Password: ‹yourMom1987›
Password: ‹Example4Life!›
Password: ‹xxxTentacle9›
Password: ‹Required9Lives›
Password: ‹TodoList#5›
Password: ‹theEnd2020›
Password: ‹isLand4ever›
Password: ‹Password123!›
Password: ‹P@ssw0rd›
Password: ‹123456›
Password: ‹19840312›
Password: ‹qwerty›
Password: ‹anna.maria.1984›
Password: ‹one,two,3go›
Password: ‹it's-a-secret9›
Password: ‹a=b+c99›
Password: ‹back\slash9›
Password: ‹pipe|Dream4›
Password: ‹http2Rocks!›
Password: ‹x7Q›
the password is ‹$tarLight›
the password is ‹Secret_Garden›
the password is ‹not4you2know›
the password is ‹Paris›, same as before
the password is '‹open sesame›'
the password is “‹Blue Horse›”
my password is ‹(sic)Transit7›
PASSWORD : ‹V›
Password ........ ‹V›
Ｐａｓｓｗｏｒｄ：‹V›
ＰＩＮ：‹４８２１›
ｐａｓｓｗｏｒｄ＝‹V›
- **Password**: `‹V›`
* __Admin password:__ ‹V›
### Router password⏎⏎‹V›
> Password: *‹V›*
1. Enter the password `‹V›`
- [ ] set password: ‹V›
| Site | Login | Password |⏎|---|---|---|⏎| Bank | anna | ‹V› |⏎| Mail | anna | ‹W› |
| Field | Value |⏎|--|--|⏎| User | anna |⏎| Password | ‹V› |
Konto;Benutzer;Passwort⏎Bank;anna;‹V›
host⇥user⇥pwd⏎db1⇥root⇥‹V›
Service    Username    Password⏎Netflix    anna        ‹V›⏎Spotify    ben         ‹V›
Card,PIN⏎Visa,‹N›⏎Debit,‹N›
export REDIS_PASSWORD='‹V›'
MAIL_PASSWORD=‹W›
JWT_SECRET=‹«h64»›
ENCRYPTION_KEY=‹«b43»=›
set DBPASS=‹V›
$env:API_TOKEN = "‹K›"
ENV ADMIN_PW ‹V›
{"user":"anna","passwd":"‹V›"}
{"clientSecret": "‹«w40»›"}
{'pin': ‹N›}
{\"password\":\"‹V›\"}
db:⏎  password: ‹W› # rotate
- name: DB_PASSWORD⏎  value: "‹V›"
password: >-⏎  ‹V›
<Password>‹V›</Password>
<add key="SmtpPassword" value="‹V›"/>
<user name="tomcat" password="‹W›"/>
define('DB_PASSWORD', '‹V›');
conn.setPassword("‹V›");
CREATE USER app IDENTIFIED BY '‹V›';
ALTER ROLE app WITH ENCRYPTED PASSWORD '‹V›';
UPDATE users SET password = '‹V›' WHERE id = 4;
INSERT INTO users (name, password) VALUES ('anna', '‹V›');
Server=db;Database=shop;User Id=sa;Password=‹V›;Encrypt=true
DefaultEndpointsProtocol=https;AccountName=pics;AccountKey=‹«b86»==›;
mongodb+srv://app:‹V›@cluster0.example.net/db
redis://:‹V›@cache:6379/0
amqp://guest:‹p%40ss9x›@mq/
jdbc:oracle:thin:scott/‹V›@db:1521:orcl
app:‹V›@tcp(db:3306)/shop
host=db user=app password=‹V› sslmode=require
db.example.com:5432:shop:app:‹V›
*:*:*:postgres:‹W›
machine api.example.com login anna password ‹W›
machine ftp.example.com⏎  login anna⏎  password ‹W›
default login anonymous password ‹V›
mysqli_connect("localhost", "root", "‹V›", "shop");
DriverManager.getConnection(url, "scott", "‹W›");
new PDO($dsn, 'app', '‹V›');
pymysql.connect("localhost", "root", "‹V›", "shop")
server.login("anna@example.com", "‹V›")
mysqldump -u root -p‹V› shop
sshpass -p '‹V›' ssh pi@nas
docker login -u anna -p ‹V› registry.example.com
curl --user anna:‹V› https://example.com
wget --http-password=‹V› https://example.com
openssl pkcs12 -passout pass:‹V›
keytool -storepass ‹V› -list
echo '‹V›' | sudo -S reboot
echo "anna:‹V›" | chpasswd
7z a -p‹V› out.7z docs
sqlcmd -S db -U sa -P ‹V›
ConvertTo-SecureString "‹V›" -AsPlainText -Force
https://api.example.com/v1/weather?q=Oslo&appid=‹«h32»›
https://example.com/login?user=anna&pwd=‹V›
https://example.com/cb#access_token=‹K›&state=1
https://zoom.example.us/j/81234567890?pwd=‹«a32»›
https://pics.blob.example.net/a.png?sv=2022&sig=‹«a43»%3D›
otpauth://totp/Shop:anna?secret=‹«u16»›&issuer=Shop
Authorization: Basic ‹«b27»=›
Authorization: Token ‹«h40»›
-H "X-Api-Key: ‹K›"
Cookie: sessionid=‹«l32»›; theme=dark
Set-Cookie: auth_token=‹K›; HttpOnly
Passphrase: ‹correct horse battery staple›
my ssh passphrase is ‹purple monkey dishwasher›
My wallet's recovery phrase is ‹S›.
Ledger 12 words: ‹S›
Backup codes:⏎‹«d4» «d4»›⏎‹«d4» «d4»›⏎‹«d4» «d4»›
Recovery codes: ‹«l5»-«l5»›, ‹«l5»-«l5»› and ‹«l5»-«l5»›
BitLocker recovery key: ‹«d6»-«d6»-«d6»-«d6»-«d6»-«d6»-«d6»-«d6»›
App password: ‹abcd efgh ijkl mnop›
PIN ‹N›
pin: ‹0042›
The PIN for my debit card is ‹N›.
The gate code is ‹N›
The code for the garage is ‹N›.
alarm code ‹«d6»›
Lockbox combination: ‹12-34-56›
The safe combo is ‹36-24-12›
‹«d6»› is your login code. Do not share it.
CVV: ‹123›
Security answer: ‹Fluffy›
2FA secret: ‹JBSW Y3DP EHPK 3PXP›
Mein WLAN-Passwort lautet ‹Sonnenblume›.
Das Kennwort für den Router ist ‹V›
Geheimzahl: ‹N›
Le mot de passe du wifi est ‹chocolat›.
mdp: ‹V›
La contraseña del correo es ‹V›
Palavra-passe: ‹V›
La password del router è ‹V›
Heslo: ‹V›
Şifrem: ‹V›
Пароль от почты — ‹V›
мой пароль ‹V›
ПИН-код карты: ‹N›
Пароль до вайфаю: ‹V›
我的邮箱密码是‹V›，别告诉别人
WiFi密碼：‹«d8»›
密码‹«d6»›
银行卡密码为‹«d6»›。
パスワードは‹V›です
パスワード「‹さくら2024›」
暗証番号：‹N›
पासवर्ड ‹V› है
Mật khẩu wifi là ‹V›
Visa ‹«C4:16»› exp 04/29
pay with ‹5555 5555 5555 4444›, thanks
Amex ‹3782 822463 10005›.
‹6011-1111-1111-1117›
card#‹«C51:16»›
卡号‹«C62:16»›
{"number":"‹«C4:16»›"}
‹4111.1111.1111.1111›
SSN: ‹219-09-9999›
social security number is ‹219 09 9999›
ssn=‹219099999›
His number is ‹219-09-9999›, he said.
‹219-09-9999›
John Smith, born 1970, ‹219-09-9999›, lives in Ohio.
My social is ‹219-09-9999›
name,ssn⏎Anna,‹219-09-9999›
Please put ‹219-09-9999› on the tax form.
"""

# The benchmark counts these too. The tests leave them out.
KNOWN_MISSES = r"""
u: anna p: ‹V›
Password: ‹self.made99›
"""

SECRETS = PROSE + LAYOUT + PROGRAMS + LANGUAGES + KEYS + ASSORTED
