<?php
// Seeds the scene of weir.contract.Scene with the real Symfony Messenger, and on a cue starts its worker.
// Arguments: the database's URL, the serializer (php or json), and PHP's time zone.
namespace Shop;

use Doctrine\DBAL\DriverManager;
use Psr\Container\ContainerInterface;
use Symfony\Component\EventDispatcher\EventDispatcher;
use Symfony\Component\Messenger\{Envelope, Event, EventListener, Handler, MessageBus, Middleware, Retry, Worker};
use Symfony\Component\Messenger\Bridge\Doctrine\Transport\{DoctrineTransport, PostgreSqlConnection};
use Symfony\Component\Messenger\Transport\Serialization\{PhpSerializer, Serializer};
use Symfony\Component\Serializer\{Encoder, Normalizer, Serializer as Components};

require 'Doctrine/DBAL/autoload.php';
foreach (['EventDispatcher', 'Messenger', 'Messenger/Bridge/Doctrine', 'Serializer', 'PropertyAccess'] as $component) {
    require_once "Symfony/Component/$component/autoload.php";
}

class Mail
{
    public function __construct(public string $name) {}
}

function always(object $service): ContainerInterface
{
    return new class($service) implements ContainerInterface {
        public function __construct(private object $service) {}
        public function get(string $id): object { return $this->service; }
        public function has(string $id): bool { return true; }
    };
}

[, $url, $format, $zone] = $argv;
date_default_timezone_set($zone);
$database = DriverManager::getConnection(['url' => $url]);
$serializer = $format === 'php' ? new PhpSerializer() : new Serializer(new Components(
    [new Normalizer\DateTimeNormalizer(), new Normalizer\ArrayDenormalizer(), new Normalizer\ObjectNormalizer()],
    [new Encoder\JsonEncoder()]));

// The worker polls once an hour, so only a NOTIFY can wake it.
$transport = fn (string $queue) => new DoctrineTransport(
    new PostgreSqlConnection(['queue_name' => $queue, 'check_delayed_interval' => 3_600_000], $database), $serializer);
$async = $transport('default');
$async->setup();

$broken = true;
$bus = new MessageBus([
    new Middleware\FailedMessageProcessingMiddleware(),
    new Middleware\HandleMessageMiddleware(new Handler\HandlersLocator([Mail::class => [function (Mail $mail) use (&$broken, $database) {
        if ($broken || $mail->name === 'job-hopeless') {
            throw new \RuntimeException('The "mailbox" is full');
        }
        $database->insert('runs', ['name' => substr($mail->name, 4)]);
    }]])),
]);
$events = new EventDispatcher();
$events->addSubscriber(new EventListener\AddErrorDetailsStampListener());
$events->addSubscriber(new EventListener\SendFailedMessageForRetryListener(always($async), always(new Retry\MultiplierRetryStrategy(2, 0))));
$events->addSubscriber(new EventListener\SendFailedMessageToFailureTransportListener(always($transport('failed'))));
$events->addListener(Event\WorkerRunningEvent::class, function ($event) use (&$broken) {
    if ($broken && $event->isWorkerIdle()) {
        $event->getWorker()->stop();
    }
});
$work = fn () => (new Worker(['async' => $transport('default')], $bus, $events))->run(['sleep' => 50_000]);
$send = fn (string $name) => $async->send(new Envelope(new Mail("job-$name")));

array_map($send, ['retried', 'left', 'hopeless']);
$work();
$broken = false;
$send('held');
$async->get();
array_map($send, ['cancelled', 'restored']);

echo "seeded\n";
fgets(STDIN);
$work();
